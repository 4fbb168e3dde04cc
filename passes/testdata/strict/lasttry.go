package strict

// A pause that is cut short brings on no more than one try, or a close.

import (
	"context"
	"io"
	"time"
)

func doze(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

func RingUntilAnswered(ctx context.Context, ring func(), answered <-chan bool) {
	for {
		ring()
		select {
		case <-ctx.Done():
			return
		case ok := <-answered:
			if ok {
				return
			}
		}
		doze(ctx, time.Second) // want `^note.*not acted on.*ignoreddone`
	}
}

func RingLater(ctx context.Context, ring func()) {
	doze(ctx, time.Second) // want `^warning.*not acted on.*ignoreddone`
	ring()
}

func HangUpLater(ctx context.Context, line io.Closer) {
	doze(ctx, time.Second)
	line.Close()
}
