package onehelper

import (
	"context"
	"time"
)

type Logger interface {
	Errorf(format string, args ...any)
}

func Await(log Logger, ctx context.Context, ready func() bool) {
	for ctx.Err() == nil && !ready() {
		log.Errorf("not ready")
		time.Sleep(time.Minute) // want `pauses this loop.*uninterruptible`
	}
}
