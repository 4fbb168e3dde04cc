package guards

import "time"

// A message that happens to carry a time is no tick.
func ClosesWhenQuiet(seen <-chan time.Time, quiet time.Duration) {
	idle := time.NewTimer(quiet)
	for {
		select {
		case <-seen:
			idle.Reset(quiet)
		case <-idle.C:
			return
		}
	}
}
