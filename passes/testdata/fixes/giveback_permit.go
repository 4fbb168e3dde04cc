package fixes

import (
	"context"
	"errors"

	"golang.org/x/sync/semaphore"
)

func PermitAndFullQueue(ctx context.Context, sem *semaphore.Weighted, queue chan<- func(), job func()) error {
	if err := sem.Acquire(ctx, 1); err != nil {
		return err
	}
	select {
	case queue <- func() {
		defer sem.Release(1)
		job()
	}:
		return nil
	default:
		return errors.New("busy") // want `never released.*neverstarted`
	}
}

func FailsBeforeGo(slots chan struct{}, prepare func() error, job func()) error {
	slots <- struct{}{}
	if err := prepare(); err != nil {
		return err // want `never freed.*neverstarted`
	}
	go func() {
		job()
		<-slots
	}()
	return nil
}
