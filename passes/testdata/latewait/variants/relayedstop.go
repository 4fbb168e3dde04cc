package variants

import (
	"context"
	"sync"
)

// A stop signal that is passed on as a cancellation has no deadline, but the join after it can deadlock.

type Tailer struct {
	stop chan struct{}
	next func(context.Context) string
}

func (t *Tailer) JoinsBlockedSender(ctx context.Context, show func(string)) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	lines := make(chan string)
	var reading sync.WaitGroup
	reading.Add(1)
	go func() {
		defer reading.Done()
		for ctx.Err() == nil {
			lines <- t.next(ctx)
		}
	}()
	for {
		select {
		case line := <-lines:
			show(line)
		case <-t.stop:
			cancel()
			reading.Wait() // want `has no limit.*latewait`
			return
		}
	}
}

func (t *Tailer) JoinsSenderThatCanLeave(ctx context.Context, show func(string)) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	lines := make(chan string)
	var reading sync.WaitGroup
	reading.Add(1)
	go func() {
		defer reading.Done()
		for {
			select {
			case lines <- t.next(ctx):
			case <-ctx.Done():
				return
			}
		}
	}()
	for {
		select {
		case line := <-lines:
			show(line)
		case <-t.stop:
			cancel()
			reading.Wait()
			return
		}
	}
}
