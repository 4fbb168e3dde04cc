package toolkit

import (
	"context"
	"time"
)

func Await(ctx context.Context, ready func() bool) {
	for ctx.Err() == nil && !ready() {
		time.Sleep(time.Minute) // want `pauses this loop.*uninterruptible`
	}
}
