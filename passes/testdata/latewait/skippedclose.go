package latewait

// The work's error exit skips the close that the waiter joins on.

import (
	"context"
	"log"
)

func Prime(ctx context.Context, load func(context.Context) error) error {
	ready := make(chan struct{})
	go func() {
		if err := load(ctx); err != nil {
			log.Print(err)
			return
		}
		close(ready)
	}()
	select {
	case <-ready:
		return nil
	case <-ctx.Done():
		<-ready // want `without answering.*latewait`
		return ctx.Err()
	}
}

func PrimeFixed(ctx context.Context, load func(context.Context) error) error {
	ready := make(chan error, 1)
	go func() { ready <- load(ctx) }()
	select {
	case err := <-ready:
		return err
	case <-ctx.Done():
		<-ready
		return ctx.Err()
	}
}
