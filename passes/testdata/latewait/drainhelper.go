package latewait

// A helper drains a pacing timer whose value was already received.

import (
	"context"
	"time"
)

func rearm(t *time.Timer, d time.Duration) {
	if !t.Stop() {
		<-t.C // want `already fired.*latewait`
	}
	t.Reset(d)
}

func Pulse(ctx context.Context, beat func()) {
	t := time.NewTimer(time.Second)
	defer t.Stop()
	for {
		select {
		case <-t.C:
			beat()
			rearm(t, time.Second)
		case <-ctx.Done():
			return
		}
	}
}

func rearmFixed(t *time.Timer, d time.Duration) { t.Stop(); t.Reset(d) }

func PulseFixed(ctx context.Context, beat func()) {
	t := time.NewTimer(time.Second)
	defer t.Stop()
	for {
		select {
		case <-t.C:
			beat()
			rearmFixed(t, time.Second)
		case <-ctx.Done():
			return
		}
	}
}
