package intests

import (
	"sync"
	"testing"
	"time"
)

// The one goroutine that gets the tick fails the test.
func awaitAll(t *testing.T, acks []chan struct{}) {
	limit := time.After(time.Second)
	var wg sync.WaitGroup
	for _, ack := range acks {
		wg.Go(func() {
			select {
			case <-ack:
			case <-limit: // want `fires once.*latewait`
				t.Error("late")
			}
		})
	}
	wg.Wait()
}
