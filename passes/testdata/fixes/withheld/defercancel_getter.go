package withheld

// A callee that seems only to read the context's values can still pass the context on.

import (
	"context"
	"time"
)

var openSession = func(ctx context.Context) *Session { return &Session{Ctx: ctx} }

func sessionFor(ctx context.Context) *Session { return openSession(ctx) }

func KeptByWhatLooksLikeAGetter(parent context.Context) *Session {
	ctx, _ := context.WithTimeout(parent, time.Hour) // want `uncancelled`
	return sessionFor(ctx)
}
