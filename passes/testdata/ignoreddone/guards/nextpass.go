package guards

import (
	"context"
	"time"
)

func napUnlessDone(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

func longerNap(d time.Duration) time.Duration {
	if d > time.Minute {
		return d
	}
	return 2 * d
}

func OnlyWorksOutNextNap(ctx context.Context, knock func() error) error {
	for nap := time.Second; ctx.Err() == nil; nap = longerNap(nap) {
		if knock() == nil {
			return nil
		}
		napUnlessDone(ctx, nap)
	}
	return ctx.Err()
}

func DoneCaseSettlesTheCount(ctx context.Context, asked int, answers <-chan bool) (answered, missed int) {
	for answered+missed != asked {
		select {
		case <-answers:
			answered++
		case <-ctx.Done():
			missed = asked - answered
		}
	}
	return answered, missed
}
