package abandoned

// The work has a Stop method, which the waiter does not call.

import (
	"errors"
	"time"

	"example.com/shapes/abandoned/lib"
)

func PairDevice(visible func() bool) error {
	s := lib.NewScan()
	go s.Find(visible) // want `not told to stop on this path.*abandoned`
	select {
	case <-s.Found:
		return nil
	case <-time.After(time.Minute):
		return errors.New("not seen")
	}
}

func PairDeviceFixed(visible func() bool) error {
	s := lib.NewScan()
	defer s.Stop()
	go s.Find(visible)
	select {
	case <-s.Found:
		return nil
	case <-time.After(time.Minute):
		return errors.New("not seen")
	}
}
