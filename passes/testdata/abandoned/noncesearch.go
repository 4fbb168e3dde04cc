package abandoned

// A search that only computes keeps a core busy after the timeout.

import (
	"os"
	"sync/atomic"
	"time"
)

func Stamp(fits func(uint64) bool) (uint64, error) {
	found := make(chan uint64, 1)
	go func() {
		for n := uint64(0); ; n++ { // want `without watching.*abandoned`
			if fits(n) {
				found <- n
				return
			}
		}
	}()
	select {
	case n := <-found:
		return n, nil
	case <-time.After(time.Minute):
		return 0, os.ErrDeadlineExceeded
	}
}

func StampFixed(fits func(uint64) bool) (uint64, error) {
	found := make(chan uint64, 1)
	var stop atomic.Bool
	defer stop.Store(true)
	go func() {
		for n := uint64(0); !stop.Load(); n++ {
			if fits(n) {
				found <- n
				return
			}
		}
	}()
	select {
	case n := <-found:
		return n, nil
	case <-time.After(time.Minute):
		return 0, os.ErrDeadlineExceeded
	}
}
