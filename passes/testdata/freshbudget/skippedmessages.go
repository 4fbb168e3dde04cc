package freshbudget

// Every unrelated message restarts the wait for the wanted one.

import (
	"fmt"
	"time"
)

func Expect[T comparable](in <-chan T, want T, limit time.Duration) error {
	for {
		select {
		case got := <-in:
			if got != want {
				continue
			}
			return nil
		case <-time.After(limit): // want `skipped.*freshbudget`
			return fmt.Errorf("no %v within %v", want, limit)
		}
	}
}

func ExpectFixed[T comparable](in <-chan T, want T, limit time.Duration) error {
	end := time.Now().Add(limit)
	for {
		select {
		case got := <-in:
			if got != want {
				continue
			}
			return nil
		case <-time.After(time.Until(end)):
			return fmt.Errorf("no %v within %v", want, limit)
		}
	}
}
