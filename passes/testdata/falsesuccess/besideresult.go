package falsesuccess

// The end of the context is not why these results are empty.

import (
	"context"
	"errors"
)

func SizeIfThere(ctx context.Context, stat func(context.Context) (int, error)) (int, error) {
	size, err := stat(ctx)
	if err != nil {
		if errors.Is(err, ctx.Err()) {
			return 0, err
		}
		return 0, nil
	}
	return size, nil
}

func Announce(ctx context.Context, news chan<- string, text string) error {
	select {
	case news <- text:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func DueJobs(ctx context.Context, news chan<- string, due []string) ([]string, error) {
	_ = Announce(ctx, news, "planning")
	if len(due) == 0 {
		return nil, nil
	}
	return due, nil
}

func DueJobsOnceAnnounced(ctx context.Context, news chan<- string, due []string) ([]string, error) {
	select {
	case news <- "planning":
		return due, nil
	case <-ctx.Done():
		return nil, nil // want `empty result.*falsesuccess`
	}
}
