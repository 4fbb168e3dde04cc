package freshbudget

// The caller's timeout starts only after an unbounded send to the queue.

import (
	"context"
	"time"
)

func Call(queue chan<- func(), job func() error, timeout time.Duration) error {
	done := make(chan error, 1)
	queue <- func() { done <- job() } // want `wait for a turn.*freshbudget`
	select {
	case err := <-done:
		return err
	case <-time.After(timeout):
		return context.DeadlineExceeded
	}
}

func CallFixed(queue chan<- func(), job func() error, timeout time.Duration) error {
	done := make(chan error, 1)
	expired := time.After(timeout)
	select {
	case queue <- func() { done <- job() }:
	case <-expired:
		return context.DeadlineExceeded
	}
	select {
	case err := <-done:
		return err
	case <-expired:
		return context.DeadlineExceeded
	}
}

// The defect is the callee's, and is reported there alone.
func CallWithin(queue chan<- func(), timeout time.Duration) error {
	return Call(queue, func() error { return nil }, timeout)
}
