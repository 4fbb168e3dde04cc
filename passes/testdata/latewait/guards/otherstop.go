package guards

// A worker may be gone only if something here stops it, or if it ends by itself.

import (
	"context"
	"sync"
	"time"
)

type Roster struct {
	leave chan string
	quit  chan struct{}
}

func NewRoster(drop func(string)) *Roster {
	r := &Roster{leave: make(chan string), quit: make(chan struct{})}
	go func() {
		for {
			select {
			case <-r.quit:
				return
			case name := <-r.leave:
				drop(name)
			}
		}
	}()
	return r
}

func (r *Roster) Attend(name string, called <-chan struct{}) bool {
	select {
	case <-called:
		return true
	case <-time.After(time.Minute):
		r.leave <- name
		return false
	}
}

func (r *Roster) AttendLast(name string, called <-chan struct{}) bool {
	select {
	case <-called:
		return true
	case <-time.After(time.Minute):
		close(r.quit)
		r.leave <- name // want `ended already.*latewait`
		return false
	}
}

func WithdrawUnderOneContext(ctx context.Context, name string, called <-chan struct{}, drop func(string)) {
	leave := make(chan string)
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case name := <-leave:
				drop(name)
			}
		}
	}()
	select {
	case <-called:
	case <-ctx.Done():
		leave <- name // want `ended already.*latewait`
	}
}

// A group to which nothing is ever added holds nobody up.
type Sieve struct{ idle, busy sync.WaitGroup }

func (s *Sieve) Hold() { s.busy.Add(1) }

func (s *Sieve) Sift(ctx context.Context, grains <-chan int) {
	select {
	case <-grains:
	case <-ctx.Done():
		s.idle.Wait()
		s.busy.Wait() // want `nothing has told the work.*latewait`
	}
}
