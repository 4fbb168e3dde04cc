package variants

import (
	"context"
	"time"
)

// The loop is reported, and its pause is not reported beside it.
func PausesInAnEndlessLoop(ctx context.Context, poll func()) {
	for { // want `never checks ctx.*uninterruptible`
		poll()
		time.Sleep(time.Minute)
	}
}

func WayOutIgnoresTheContext(ctx context.Context, ready func() bool) {
	for !ready() { // want `never checks ctx.*uninterruptible`
		time.Sleep(100 * time.Millisecond)
	}
}

// The receive only empties a timer that has fired.
func DrainsItsTimer(ctx context.Context, jobs <-chan func()) {
	for {
		idle := time.NewTimer(time.Minute)
		select {
		case job := <-jobs:
			job()
		case <-ctx.Done():
			idle.Stop()
			return
		}
		if !idle.Stop() {
			<-idle.C
		}
	}
}

func PowerCycle(off, on func() error) error {
	if err := off(); err != nil {
		return err
	}
	time.Sleep(time.Minute)
	return on()
}

// The sleep is a part of the callee's job, and no pause between passes.
func CyclesUntilUp(ctx context.Context, off, on func() error, up func() bool) {
	for ctx.Err() == nil && !up() {
		PowerCycle(off, on)
	}
}
