package expiredctx

// Deferred cleanup uses the context whose end is the loop's only exit.

import (
	"context"

	"example.com/shapes/expiredctx/lib"
)

func Attend(ctx context.Context, m lib.Members, id string, calls <-chan func()) {
	defer m.Leave(ctx, id) // want `already ended.*expiredctx`
	for {
		select {
		case call := <-calls:
			call()
		case <-ctx.Done():
			return
		}
	}
}

func AttendFixed(ctx context.Context, m lib.Members, id string, calls <-chan func()) {
	defer m.Leave(context.WithoutCancel(ctx), id)
	for {
		select {
		case call := <-calls:
			call()
		case <-ctx.Done():
			return
		}
	}
}
