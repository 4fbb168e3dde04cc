package earlyrelease

// Close tells the work to stop, and lowers the count through a helper.

import "sync"

type Encoders struct {
	mu         sync.Mutex
	live, most int
}

func (e *Encoders) enter() bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.live == e.most {
		return false
	}
	e.live++
	return true
}

func (e *Encoders) exit() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.live-- // want `on a request to stop.*earlyrelease`
}

type Playback struct {
	owner        *Encoders
	stop, exited chan struct{}
}

func (e *Encoders) Play(encode func()) *Playback {
	if !e.enter() {
		return nil
	}
	p := &Playback{owner: e, stop: make(chan struct{}), exited: make(chan struct{})}
	go func() {
		defer close(p.exited)
		for {
			select {
			case <-p.stop:
				return
			default:
				encode()
			}
		}
	}()
	return p
}

func (p *Playback) Close() {
	close(p.stop)
	p.owner.exit()
}

func (p *Playback) CloseFixed() {
	close(p.stop)
	<-p.exited
	p.owner.exit()
}
