package right

import (
	"errors"
	"time"
)

// Poll asks every second, for up to a minute, whether something is ready.
func Poll(ready func() bool) error {
	tick := time.NewTicker(time.Second)
	defer tick.Stop()
	timeout := time.After(time.Minute) // one minute for the whole loop
	for !ready() {
		select {
		case <-tick.C:
		case <-timeout:
			return errors.New("not ready after a minute")
		}
	}
	return nil
}
