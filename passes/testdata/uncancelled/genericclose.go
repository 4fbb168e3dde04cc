package uncancelled

// A generic feed stores its cancel function, and Close forgets it.

import "context"

type Feed[T any] struct {
	C      chan T
	closed bool
	cancel func()
}

func NewFeed[T any](ctx context.Context, fill func(context.Context, chan<- T)) *Feed[T] {
	ctx, cancel := context.WithCancel(ctx)
	f := &Feed[T]{C: make(chan T), cancel: cancel} // want `nothing calls.*uncancelled`
	go fill(ctx, f.C)
	return f
}

func (f *Feed[T]) Close() { f.closed = true }

type FeedFixed[T any] struct {
	C      chan T
	closed bool
	cancel func()
}

func NewFeedFixed[T any](ctx context.Context, fill func(context.Context, chan<- T)) *FeedFixed[T] {
	ctx, cancel := context.WithCancel(ctx)
	f := &FeedFixed[T]{C: make(chan T), cancel: cancel}
	go fill(ctx, f.C)
	return f
}

func (f *FeedFixed[T]) Close() { f.closed = true; f.cancel() }
