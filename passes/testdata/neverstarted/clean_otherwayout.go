package neverstarted

// The wait for the reply also ends on a timer.

import (
	"errors"
	"time"

	"example.com/shapes/neverstarted/lib"
)

func Sample(crew *lib.Crew, read func() float64) (float64, error) {
	reply := make(chan float64, 1)
	crew.Offer(func() { reply <- read() })
	select {
	case v := <-reply:
		return v, nil
	case <-time.After(time.Second):
		return 0, errors.New("no sample")
	}
}
