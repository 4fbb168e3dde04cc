package ignoreddone

// A bare break shows that the loop was meant to end, so tests are no exception.

import (
	"testing"
	"time"
)

func LogsTicks(t *testing.T, ticks <-chan int) {
	stop := make(chan struct{})
	time.AfterFunc(time.Second, func() { close(stop) })
	for {
		select {
		case <-stop: // want `comes straight back.*ignoreddone`
			break
		case <-ticks:
			t.Log("tick")
		}
	}
}
