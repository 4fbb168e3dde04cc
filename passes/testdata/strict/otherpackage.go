package strict

// What goes wrong is another package's own affair.

import (
	"context"

	"example.com/shapes/strict/lib"
)

func StopsForeignService(ctx context.Context, serve func() error) {
	service := lib.Start(serve)
	select {
	case <-service.Ended():
	case <-ctx.Done():
		service.Stop() // want `has no limit.*latewait`
	}
}

func QueryEndsWithItsWaiter(ctx context.Context, slots chan struct{}, q lib.Querier) (string, error) {
	slots <- struct{}{}
	defer func() { <-slots }() // want `earlyrelease`
	return lib.Ask(ctx, q)
}

func TakesPastForeignStop(breaker *lib.Breaker, items <-chan string, show func(string)) {
	for {
		if item, ok := breaker.Take(items); ok { // want `ignoreddone`
			show(item)
		}
	}
}

func ShowsOnForeignScreen(screen *lib.Screen, next func() string) {
	for {
		screen.Show(next()) // want `spins.*ignoreddone`
	}
}
