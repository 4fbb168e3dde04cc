package earlyrelease

// The waiter releases on timeout, and the work releases again when it ends.

import (
	"errors"
	"time"

	"golang.org/x/sync/semaphore"
)

func Render(sem *semaphore.Weighted, draw func() error) error {
	if !sem.TryAcquire(1) {
		return errors.New("busy")
	}
	done := make(chan error, 1)
	go func() { defer sem.Release(1); done <- draw() }()
	select {
	case err := <-done:
		return err
	case <-time.After(time.Minute):
		sem.Release(1) // want `given back when.*earlyrelease`
		return errors.New("render timed out")
	}
}

func RenderFixed(sem *semaphore.Weighted, draw func() error) error {
	if !sem.TryAcquire(1) {
		return errors.New("busy")
	}
	done := make(chan error, 1)
	go func() { defer sem.Release(1); done <- draw() }()
	select {
	case err := <-done:
		return err
	case <-time.After(time.Minute):
		return errors.New("render timed out")
	}
}
