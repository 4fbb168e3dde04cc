package lib

import "time"

type Scan struct{ Found, stop chan struct{} }

func NewScan() *Scan { return &Scan{Found: make(chan struct{}), stop: make(chan struct{})} }

func (s *Scan) Stop() { close(s.stop) }

func (s *Scan) Find(visible func() bool) {
	for !visible() {
		select {
		case <-s.stop:
			return
		case <-time.After(time.Second):
		}
	}
	close(s.Found)
}
