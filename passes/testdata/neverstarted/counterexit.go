package neverstarted

// The task's error exit skips the decrement of a limited count.

import (
	"log"
	"sync/atomic"
)

type Scanner struct{ active atomic.Int32 }

func (s *Scanner) Scan(scan func() error) bool {
	if s.active.Add(1) > 4 {
		s.active.Add(-1)
		return false
	}
	go func() {
		if err := scan(); err != nil {
			log.Print(err)
			return // want `never comes down.*neverstarted`
		}
		s.active.Add(-1)
	}()
	return true
}

type ScannerFixed struct{ active atomic.Int32 }

func (s *ScannerFixed) Scan(scan func() error) bool {
	if s.active.Add(1) > 4 {
		s.active.Add(-1)
		return false
	}
	go func() {
		defer s.active.Add(-1)
		if err := scan(); err != nil {
			log.Print(err)
		}
	}()
	return true
}
