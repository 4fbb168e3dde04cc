package fewhelpers

import (
	"context"
	"time"
)

func Await(ctx context.Context, probe Probe) {
	for ctx.Err() == nil && probe() != Ready {
		time.Sleep(time.Minute) // want `pauses this loop.*uninterruptible`
	}
}
