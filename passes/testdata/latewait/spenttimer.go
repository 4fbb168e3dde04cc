package latewait

// The second wait relies on the one-shot timer that has just fired.

import (
	"errors"
	"time"
)

func Halt(exited <-chan struct{}, kill chan<- struct{}, grace time.Duration) error {
	t := time.NewTimer(grace)
	defer t.Stop()
	select {
	case <-exited:
		return nil
	case <-t.C:
		close(kill)
	}
	select { // want `already fired.*latewait`
	case <-exited:
		return errors.New("killed")
	case <-t.C:
		return errors.New("still running")
	}
}

func HaltFixed(exited <-chan struct{}, kill chan<- struct{}, grace time.Duration) error {
	t := time.NewTimer(grace)
	defer t.Stop()
	select {
	case <-exited:
		return nil
	case <-t.C:
		close(kill)
	}
	t.Reset(time.Second)
	select {
	case <-exited:
		return errors.New("killed")
	case <-t.C:
		return errors.New("still running")
	}
}
