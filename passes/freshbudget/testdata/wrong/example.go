package wrong

import (
	"errors"
	"time"
)

// Poll asks every second, for up to a minute, whether something is ready.
func Poll(ready func() bool) error {
	tick := time.NewTicker(time.Second)
	defer tick.Stop()
	for !ready() {
		select {
		case <-tick.C:
		case <-time.After(time.Minute): // a new minute after every tick
			return errors.New("not ready after a minute")
		}
	}
	return nil
}
