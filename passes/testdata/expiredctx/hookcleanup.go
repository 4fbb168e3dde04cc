package expiredctx

// An AfterFunc hook passes the ended context to cleanup in another package.

import (
	"context"

	"example.com/shapes/expiredctx/lib"
)

func LeaveOnEnd(ctx context.Context, m lib.Members, id string) func() bool {
	return context.AfterFunc(ctx, func() {
		m.Leave(ctx, id) // want `already ended.*expiredctx`
	})
}

func LeaveOnEndFixed(ctx context.Context, m lib.Members, id string) func() bool {
	return context.AfterFunc(ctx, func() { m.Leave(context.WithoutCancel(ctx), id) })
}
