package earlyrelease

// The launcher's defer frees the slot as soon as the goroutine is started.

import (
	"context"

	"example.com/shapes/earlyrelease/lib"
)

func Notify(ctx context.Context, l *lib.Limiter, push func()) error {
	free, err := l.Take(ctx)
	if err != nil {
		return err
	}
	defer free() // want `as soon as.*earlyrelease`
	go push()
	return nil
}

func NotifyFixed(ctx context.Context, l *lib.Limiter, push func()) error {
	free, err := l.Take(ctx)
	if err != nil {
		return err
	}
	go func() { defer free(); push() }()
	return nil
}
