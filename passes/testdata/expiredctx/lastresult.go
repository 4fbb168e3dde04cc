package expiredctx

// The group's context ends while its last result is still being stored.

import (
	"context"

	"golang.org/x/sync/errgroup"
)

func MirrorPages(ctx context.Context, urls []string, fetch func(string) string, store func(context.Context, string) error) error {
	pages := make(chan string, len(urls))
	group, ctx := errgroup.WithContext(ctx)
	for _, url := range urls {
		group.Go(func() error { pages <- fetch(url); return nil })
	}
	go func() {
		_ = group.Wait()
		close(pages)
	}()
	for page := range pages {
		if err := store(ctx, page); err != nil { // want `last results.*expiredctx`
			return err
		}
	}
	return group.Wait()
}

func MirrorPagesFixed(ctx context.Context, urls []string, fetch func(context.Context, string) string, store func(context.Context, string) error) error {
	pages := make(chan string, len(urls))
	group, fetching := errgroup.WithContext(ctx)
	for _, url := range urls {
		group.Go(func() error { pages <- fetch(fetching, url); return nil })
	}
	go func() {
		_ = group.Wait()
		close(pages)
	}()
	for page := range pages {
		if err := store(ctx, page); err != nil {
			return err
		}
	}
	return group.Wait()
}
