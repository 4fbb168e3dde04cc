package lib

// Constructors for the context of one stage.

import (
	"context"
	"time"
)

// Fresh starts a stage's budget from nothing.

func Fresh() (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.Background(), 10*time.Second)
}

// Under starts a stage's budget within ctx.

func Under(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, 10*time.Second)
}
