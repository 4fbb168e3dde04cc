package stucksend

// Completion is signalled by a deferred send instead of a close.

import (
	"sync"
	"time"
)

func Quiesce(wg *sync.WaitGroup, limit time.Duration) bool {
	idle := make(chan struct{})
	go func() {
		defer func() { idle <- struct{}{} }() // want `receiver has left.*stucksend`
		wg.Wait()
	}()
	select {
	case <-idle:
		return true
	case <-time.After(limit):
		return false
	}
}

func QuiesceFixed(wg *sync.WaitGroup, limit time.Duration) bool {
	idle := make(chan struct{})
	go func() { defer close(idle); wg.Wait() }()
	select {
	case <-idle:
		return true
	case <-time.After(limit):
		return false
	}
}
