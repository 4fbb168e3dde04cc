package latewait

// After the timeout the function waits for the result all the same.

import (
	"errors"
	"time"
)

func Run(work func() error) error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return err
	case <-time.After(time.Second):
		<-done // want `nothing has told.*latewait`
		return errors.New("timeout")
	}
}

func RunFixed(work func() error) error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return err
	case <-time.After(time.Second):
		return errors.New("timeout")
	}
}
