package neverstarted

// Whichever side wins a compare-and-swap calls Done.

import (
	"sync"
	"sync/atomic"
	"time"
)

func Revocable(wg *sync.WaitGroup, d time.Duration, job func()) (revoke func()) {
	var claimed atomic.Bool
	wg.Add(1)
	t := time.AfterFunc(d, func() {
		if !claimed.CompareAndSwap(false, true) {
			return
		}
		defer wg.Done()
		job()
	})
	return func() {
		t.Stop()
		if claimed.CompareAndSwap(false, true) {
			wg.Done()
		}
	}
}
