package neverstarted

// A lock stays held when the send of its unlocking task loses to a timer.

import (
	"errors"
	"sync"
	"time"
)

type Journal struct {
	Disk chan<- func()
	mu   sync.Mutex
}

func (j *Journal) Rotate(rotate func()) error {
	j.mu.Lock()
	select {
	case j.Disk <- func() { defer j.mu.Unlock(); rotate() }:
		return nil
	case <-time.After(time.Second):
		return errors.New("disk queue is full") // want `never released.*neverstarted`
	}
}

type JournalFixed struct {
	Disk chan<- func()
	mu   sync.Mutex
}

func (j *JournalFixed) Rotate(rotate func()) error {
	j.mu.Lock()
	select {
	case j.Disk <- func() { defer j.mu.Unlock(); rotate() }:
		return nil
	case <-time.After(time.Second):
		j.mu.Unlock()
		return errors.New("disk queue is full")
	}
}
