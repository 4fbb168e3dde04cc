package expiredctx

// An ended context is used only for logging and its cause.

import (
	"context"
	"log/slog"
)

type userKey struct{}

func noteEnd(ctx context.Context) { slog.WarnContext(ctx, "ended", "user", ctx.Value(userKey{})) }

func Hold(ctx context.Context) error {
	<-ctx.Done()
	noteEnd(ctx)
	return context.Cause(ctx)
}
