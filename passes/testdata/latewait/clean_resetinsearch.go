package latewait

// The inner search sets the timer again, and its last entry matches any load.

import "time"

func SampleByLoad(load func() uint8) {
	paces := []struct {
		upTo uint8
		gap  time.Duration
	}{{50, time.Minute}, {255, time.Second}}
	timer := time.NewTimer(0)
	for range timer.C {
		now := load()
		for _, pace := range paces {
			if now <= pace.upTo {
				timer.Reset(pace.gap)
				break
			}
		}
	}
}
