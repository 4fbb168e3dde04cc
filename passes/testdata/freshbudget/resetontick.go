package freshbudget

// A timer for the whole wait is reset at the top of each pass.

import (
	"fmt"
	"time"
)

func Settled(pending func() int, tick <-chan time.Time, limit time.Duration) error {
	t := time.NewTimer(limit)
	defer t.Stop()
	for pending() > 0 {
		t.Reset(limit) // want `every tick.*freshbudget`
		select {
		case <-tick:
		case <-t.C:
			return fmt.Errorf("not settled within %v", limit)
		}
	}
	return nil
}

func SettledFixed(pending func() int, tick <-chan time.Time, limit time.Duration) error {
	t := time.NewTimer(limit)
	defer t.Stop()
	for pending() > 0 {
		select {
		case <-tick:
		case <-t.C:
			return fmt.Errorf("not settled within %v", limit)
		}
	}
	return nil
}
