package guards

import (
	"context"
	"time"
)

var pollEvery = 50 * time.Millisecond

func PollsByShortDefault(ctx context.Context, ready func() bool) {
	for ctx.Err() == nil && !ready() {
		time.Sleep(pollEvery)
	}
}
