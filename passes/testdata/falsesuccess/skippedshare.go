package falsesuccess

// A task skips its share once the group's context has ended, which the caller's can cause too.

import (
	"context"

	"golang.org/x/sync/errgroup"
)

func PriceAll(ctx context.Context, items []string, price func(context.Context, string) (int, error)) ([]int, error) {
	prices := make([]int, len(items))
	group, groupCtx := errgroup.WithContext(ctx)
	for i, item := range items {
		group.Go(func() error {
			if groupCtx.Err() != nil {
				return nil // want `work skipped.*falsesuccess`
			}
			p, err := price(groupCtx, item)
			prices[i] = p
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return prices, nil
}

func PriceAllFixed(ctx context.Context, items []string, price func(context.Context, string) (int, error)) ([]int, error) {
	prices := make([]int, len(items))
	group, groupCtx := errgroup.WithContext(ctx)
	for i, item := range items {
		group.Go(func() error {
			if groupCtx.Err() != nil {
				return nil
			}
			p, err := price(groupCtx, item)
			prices[i] = p
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return prices, ctx.Err()
}
