// Package layers has defects that lie behind helpers which only pass a call on.
package layers

import (
	"context"
	"fmt"
	"log"
	"time"
)

func Quote(ctx context.Context, price func(context.Context) int) (int, error) {
	quotes := make(chan int, 1)
	go func() { quotes <- price(context.Background()) }() // want `abandoned`
	return first(ctx, quotes)
}

func Count(ctx context.Context, count func() int) (int, error) {
	counts := make(chan int)
	go func() { counts <- count() }() // want `stucksend`
	return first(ctx, counts)
}

func Buffered(ctx context.Context, count func(context.Context) int) (int, error) {
	counts := make(chan int, 1)
	go func() { counts <- count(ctx) }()
	return first(ctx, counts)
}

func first(ctx context.Context, from chan int) (int, error) { return second(ctx, from) }

func second(ctx context.Context, from chan int) (int, error) {
	log.Print("waiting")
	n, err := third(ctx, from)
	if err != nil {
		return 0, fmt.Errorf("waiting: %w", err)
	}
	return n, nil
}

func third(ctx context.Context, from chan int) (int, error)  { return fourth(ctx, from) }
func fourth(ctx context.Context, from chan int) (int, error) { return fifth(ctx, from) }
func fifth(ctx context.Context, from chan int) (int, error)  { return await(ctx, from) }

func await(ctx context.Context, from chan int) (int, error) {
	select {
	case n := <-from:
		return n, nil
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}

func Pages(ctx context.Context, pages []string, gap time.Duration, read func(string) string) (texts []string, err error) {
	for _, page := range pages {
		if !rest(ctx, gap) {
			return texts, nil // want `falsesuccess`
		}
		texts = append(texts, read(page))
	}
	return texts, nil
}

func rest(ctx context.Context, gap time.Duration) bool     { return restMore(ctx, gap) }
func restMore(ctx context.Context, gap time.Duration) bool { return sleep(ctx, gap) }

func sleep(ctx context.Context, gap time.Duration) bool {
	select {
	case <-time.After(gap):
		return true
	case <-ctx.Done():
		return false
	}
}
