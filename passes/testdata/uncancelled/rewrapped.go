package uncancelled

// Each pass of a loop wraps the context of the pass before.

import (
	"context"
	"time"
)

type itemKey struct{}

func Tags(ctx context.Context, items <-chan string, handle func(context.Context)) {
	for item := range items {
		ctx = context.WithValue(ctx, itemKey{}, item) // want `each pass wraps the ctx.*uncancelled`
		handle(ctx)
	}
}

func TagsFixed(ctx context.Context, items <-chan string, handle func(context.Context)) {
	for item := range items {
		ctx := context.WithValue(ctx, itemKey{}, item)
		ctx = context.WithValue(ctx, itemKey{}, len(item))
		handle(ctx)
	}
}

func TagsFromBase(base context.Context, items <-chan string, handle func(context.Context)) {
	var ctx context.Context
	for item := range items {
		ctx = base
		ctx = context.WithValue(ctx, itemKey{}, item)
		handle(ctx)
	}
}

func Label(ctx context.Context, labels []string) context.Context {
	for _, label := range labels {
		ctx = context.WithValue(ctx, itemKey{}, label)
	}
	return ctx
}

type Tracer interface {
	Start(ctx context.Context, name string) (context.Context, func())
}

type Reconciler struct {
	ctx    context.Context
	tracer Tracer
}

func (r *Reconciler) Run(sync func(context.Context)) {
	for range time.Tick(time.Second) {
		var end func()
		r.ctx, end = r.tracer.Start(r.ctx, "sync") // want `wraps the r.ctx.*uncancelled`
		sync(r.ctx)
		end()
	}
}

func withItem(ctx context.Context, item string) context.Context {
	return context.WithValue(ctx, itemKey{}, item)
}

func TagsByHelper(ctx context.Context, items <-chan string, handle func(context.Context)) {
	for {
		select {
		case <-ctx.Done():
			return
		case item := <-items:
			ctx = withItem(ctx, item) // want `grows without end.*uncancelled`
			handle(ctx)
		}
	}
}
