package variants

import "context"

type Upload struct {
	abort context.CancelFunc
	done  chan struct{}
}

func StartUpload(ctx context.Context, send func(context.Context)) *Upload {
	ctx, cancel := context.WithCancel(ctx)
	u := &Upload{abort: cancel, done: make(chan struct{})} // want `only to abort.*uncancelled`
	go func() {
		defer close(u.done)
		send(ctx)
	}()
	return u
}

func (u *Upload) Abort() { u.abort() }

func (u *Upload) Wait() { <-u.done }

type Job struct{ abort context.CancelFunc }

func (j *Job) Launch(parent context.Context, run func(context.Context)) {
	go func() {
		ctx, cancel := context.WithCancel(parent)
		j.abort = cancel // want `only to abort.*uncancelled`
		run(ctx)
	}()
}

func (j *Job) Abort() { j.abort() }

type Follower struct{ stop context.CancelFunc }

func (f *Follower) Follow(ctx context.Context, leaders <-chan string, follow func(context.Context, string)) {
	for leader := range leaders {
		term, cancel := context.WithCancel(ctx)
		f.stop = cancel // want `overwritten.*uncancelled`
		go follow(term, leader)
	}
}

func (f *Follower) Close() { f.stop() }
