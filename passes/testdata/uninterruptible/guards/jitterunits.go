package guards

// With its jitter, the pause stays under a second.

import (
	"context"
	"math/rand"
	"time"
)

func JittersInMilliseconds(ctx context.Context, isFree func(context.Context) bool) {
	const jitter = 700 * time.Millisecond
	for ctx.Err() == nil && !isFree(ctx) {
		time.Sleep(200*time.Millisecond + time.Duration(rand.Int63n(jitter.Milliseconds()))*time.Millisecond)
	}
}
