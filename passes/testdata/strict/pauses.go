package strict

import (
	"context"
	"time"
)

// No caller is waiting for a context that the function has made from nothing.
func OwnContext(ready func(context.Context) bool) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	for ctx.Err() == nil && !ready(ctx) {
		time.Sleep(time.Minute) // want `pauses this loop.*uninterruptible`
	}
}

// What is left of an interval is most often little or nothing.
func KeepsRhythm(ctx context.Context, period time.Duration, frame func()) {
	for ctx.Err() == nil {
		start := time.Now()
		frame()
		time.Sleep(period - time.Since(start)) // want `pauses this loop.*uninterruptible`
	}
}

func Blink(on, off func()) {
	on()
	defer off()
	time.Sleep(2 * time.Second)
}

// The callee's sleep is short, and the last.
func SleepIsTheJob(ctx context.Context, on, off func()) {
	for ctx.Err() == nil {
		Blink(on, off) // want `pauses this loop.*uninterruptible`
	}
}
