package strict

// The call may be meant to learn that the context has ended.

import (
	"context"
	"log"
	"log/slog"
	"time"
)

type Hooks struct{ OnStop func(context.Context) error }

func (h *Hooks) CallsOptionalHook(ctx context.Context) error {
	<-ctx.Done()
	if h.OnStop != nil {
		return h.OnStop(ctx) // want `already ended.*expiredctx`
	}
	return nil
}

func CleansUpWithValues(ctx context.Context, remove func(context.Context) error) error {
	slog.InfoContext(ctx, "cleaning up")
	own, cancel := context.WithTimeout(context.Background(), time.Second) // want `starts from context.Background.*freshbudget`
	defer cancel()
	return remove(own)
}

type EndHook interface {
	OnEnd(context.Context, error) (int, error)
}

func TellsHookWhy(parent context.Context, hook EndHook, failure error) (int, error) {
	ctx, cancel := context.WithTimeout(parent, time.Second)
	log.Print("stopping")
	cancel()
	return hook.OnEnd(ctx, failure) // want `already ended.*expiredctx`
}

type ContextCloser interface{ Close(context.Context) error }

func ClosesAfterPolling(ctx context.Context, c ContextCloser, step func()) {
	defer c.Close(ctx) // want `already ended.*expiredctx`
	for ctx.Err() == nil {
		step()
	}
}
