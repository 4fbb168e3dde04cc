package guards

import (
	"context"
	"sync"

	"golang.org/x/sync/errgroup"
)

// The goroutines that share the Once all work for one caller.
func WorkersShareOneLogin(ctx context.Context, names []string, login func(context.Context) (string, error), fetch func(token, name string)) {
	var (
		flight errgroup.Group
		once   sync.Once
		token  string
	)
	for _, name := range names {
		flight.Go(func() error {
			once.Do(func() { token, _ = login(ctx) })
			fetch(token, name)
			return nil
		})
	}
	flight.Wait()
}
