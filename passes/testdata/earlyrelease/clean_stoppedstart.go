package earlyrelease

// The side that releases has also kept the work from starting.

import (
	"time"

	"golang.org/x/sync/semaphore"
)

func Delay(sem *semaphore.Weighted, d time.Duration, job func()) (withdraw func()) {
	if !sem.TryAcquire(1) {
		return nil
	}
	t := time.AfterFunc(d, func() { defer sem.Release(1); job() })
	return func() {
		if t.Stop() {
			sem.Release(1)
		}
	}
}
