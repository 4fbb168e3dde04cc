package freshbudget

// Each tick re-arms the timeout, so it never fires.

import (
	"errors"
	"time"
)

func WaitReady(ready func() bool) error {
	tick := time.NewTicker(time.Second)
	defer tick.Stop()
	for {
		select {
		case <-tick.C:
			if ready() {
				return nil
			}
		case <-time.After(time.Minute): // want `every tick.*freshbudget`
			return errors.New("timeout")
		}
	}
}

func WaitReadyFixed(ready func() bool) error {
	tick := time.NewTicker(time.Second)
	defer tick.Stop()
	timeout := time.After(time.Minute)
	for {
		select {
		case <-tick.C:
			if ready() {
				return nil
			}
		case <-timeout:
			return errors.New("timeout")
		}
	}
}
