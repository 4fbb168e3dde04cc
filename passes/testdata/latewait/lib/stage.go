package lib

import "sync/atomic"

type Stage struct {
	Out     chan int
	stopped atomic.Bool
	done    chan struct{}
}

func StartStage(next func() int) *Stage {
	s := &Stage{Out: make(chan int), done: make(chan struct{})}
	go func() {
		defer close(s.done)
		defer close(s.Out)
		for !s.stopped.Load() {
			s.Out <- next()
		}
	}()
	return s
}

func (s *Stage) Stop() { s.stopped.Store(true) }

func (s *Stage) Join() { <-s.done }
