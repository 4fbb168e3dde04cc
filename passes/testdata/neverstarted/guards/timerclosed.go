package guards

// Nothing closes a timer's channel, so the branch for that is never taken.

import (
	"sync"
	"time"
)

func ChecksTimerForClosure(wg *sync.WaitGroup, flush func()) {
	wg.Add(1)
	go func() {
		if _, open := <-time.After(time.Second); !open {
			return
		}
		flush()
		wg.Done()
	}()
}
