package latewait

// Work that is out of sight most likely shares a context that is cancelled by hand.

import (
	"context"
	"time"
)

func awaitUnderCancel(ctx context.Context, done <-chan struct{}) {
	select {
	case <-done:
	case <-ctx.Done():
		<-done
	}
}

func AwaitsTwoUnderCancel(abort func(func()), start func(context.Context) <-chan struct{}) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	abort(cancel)
	awaitUnderCancel(ctx, start(ctx))
	awaitUnderCancel(ctx, start(ctx))
}

func awaitUnderDeadline(ctx context.Context, done <-chan struct{}) {
	select {
	case <-done:
	case <-ctx.Done():
		<-done // want `nothing has told.*latewait`
	}
}

func AwaitsTwoUnderDeadline(first, second <-chan struct{}) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	awaitUnderDeadline(ctx, first)
	awaitUnderDeadline(ctx, second)
}
