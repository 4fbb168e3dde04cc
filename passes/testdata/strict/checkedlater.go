package strict

// Something else tells the caller that the context has ended.

import (
	"context"

	"golang.org/x/sync/errgroup"
)

func putUntilEnd(ctx context.Context, items []int, put func(int)) error {
	for _, item := range items {
		if ctx.Err() != nil {
			return nil // want `with work left undone.*falsesuccess`
		}
		put(item)
	}
	return nil
}

func ChecksAfterTheCall(ctx context.Context, items []int, put func(int)) error {
	if err := putUntilEnd(ctx, items, put); err != nil {
		return err
	}
	return ctx.Err()
}

func StopsItself(parent context.Context, items []int, isLast func(int) bool) error {
	ctx, cancel := context.WithCancel(parent)
	defer cancel()
	for _, item := range items {
		if ctx.Err() != nil {
			return nil // want `with work left undone.*falsesuccess`
		}
		if isLast(item) {
			cancel()
		}
	}
	return nil
}

func EndsInTheBackground(ctx context.Context, g *errgroup.Group, items []int, put func(int)) {
	g.Go(func() error {
		for _, item := range items {
			if ctx.Err() != nil {
				return nil // want `with work left undone.*falsesuccess`
			}
			put(item)
		}
		return nil
	})
}
