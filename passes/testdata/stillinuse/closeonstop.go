package stillinuse

// Stop closes the channel after its grace period, although the poller may still send.

import "time"

type Poller struct {
	Events       chan string
	quit, exited chan struct{}
}

func NewPoller(next func() string) *Poller {
	p := &Poller{make(chan string), make(chan struct{}), make(chan struct{})}
	go func() {
		defer close(p.exited)
		for {
			select {
			case p.Events <- next():
			case <-p.quit:
				return
			}
		}
	}()
	return p
}

func (p *Poller) Stop() {
	close(p.quit)
	select {
	case <-p.exited:
	case <-time.After(time.Second):
	}
	close(p.Events) // want `can still send.*stillinuse`
}

func (p *Poller) StopFixed() {
	close(p.quit)
	select {
	case <-p.exited:
		close(p.Events)
	case <-time.After(time.Second):
	}
}
