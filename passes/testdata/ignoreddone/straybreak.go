package ignoreddone

// A break that was meant for the loop, which a pause or another way out does not excuse.

import (
	"context"
	"time"
)

func Sample(ctx context.Context, measure func()) {
	for {
		measure()
		select {
		case <-ctx.Done(): // want `goes on as before.*ignoreddone`
			break
		default:
		}
		time.Sleep(100 * time.Millisecond)
	}
}

func SampleFixed(ctx context.Context, measure func()) {
	for {
		measure()
		select {
		case <-ctx.Done():
			return
		default:
		}
		time.Sleep(100 * time.Millisecond)
	}
}

func UntilReady(ctx context.Context, changes <-chan int, ready func() bool) {
	for !ready() {
		select {
		case <-ctx.Done(): // want `spins.*ignoreddone`
			break
		case <-changes:
		}
	}
}

func UntilReadyFixed(ctx context.Context, changes <-chan int, ready func() bool) {
	for !ready() {
		select {
		case <-ctx.Done():
			return
		case <-changes:
		}
	}
}
