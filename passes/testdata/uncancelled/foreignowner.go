package uncancelled

// Another package keeps an optional timeout in an object with no goroutine, or else gives its cancel function.

import (
	"context"
	"time"

	"example.com/shapes/uncancelled/lib"
)

func DropsDownload(ctx context.Context, timeout time.Duration, check func() error) (*lib.Download, error) {
	download := lib.OpenDownload(ctx, timeout)
	if err := check(); err != nil {
		return nil, err
	}
	return download, nil
}

func DropsLimit(ctx context.Context, timeout time.Duration, check func(context.Context) error) error {
	ctx, stop := lib.Limit(ctx, timeout)
	if err := check(ctx); err != nil {
		return err // want `not cancelled on this path.*uncancelled`
	}
	stop()
	return nil
}
