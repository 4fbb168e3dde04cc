package guards

import "context"

type Scanner struct {
	turn  chan struct{}
	quick bool
}

// The send fills a lock that is then taken by receiving.
func NewScanner(ctx context.Context, poll func()) *Scanner {
	turn := make(chan struct{}, 1)
	turn <- struct{}{}
	s := &Scanner{turn: turn}
	go func() {
		changed := make(chan struct{}, 1)
		go func() { poll(); changed <- struct{}{} }()
		select {
		case <-changed:
		case <-ctx.Done():
			<-s.turn
			s.quick = false
			s.turn <- struct{}{}
		}
	}()
	return s
}
