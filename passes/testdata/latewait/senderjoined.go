package latewait

// The waiter joins a group whose member is blocked sending to it.

import (
	"context"

	"golang.org/x/sync/errgroup"
)

func Locate(ctx context.Context, find func(context.Context) string) (string, error) {
	var g errgroup.Group
	hit := make(chan string)
	g.Go(func() error { hit <- find(ctx); return nil })
	select {
	case s := <-hit:
		return s, g.Wait()
	case <-ctx.Done():
		g.Wait() // want `blocked sending.*latewait`
		return "", ctx.Err()
	}
}

func LocateFixed(ctx context.Context, find func(context.Context) string) (string, error) {
	var g errgroup.Group
	hit := make(chan string, 1)
	g.Go(func() error { hit <- find(ctx); return nil })
	select {
	case s := <-hit:
		return s, g.Wait()
	case <-ctx.Done():
		g.Wait()
		return "", ctx.Err()
	}
}
