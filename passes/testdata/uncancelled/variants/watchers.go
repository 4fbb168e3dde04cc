package variants

import (
	"context"
	"sync"
	"time"
)

// Only a watcher cancels, on signals that may never come.

type Gateway struct{ closing, reloading chan struct{} }

func (g *Gateway) Close()  { close(g.closing) }
func (g *Gateway) Reload() { g.reloading <- struct{}{} }

func (g *Gateway) RelaysTwoSignals(ctx context.Context, forward func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		select {
		case <-g.closing:
		case <-g.reloading:
		case <-ctx.Done():
		}
		cancel()
	}()
	return forward(ctx) // want `not cancelled on this path.*uncancelled`
}

func (g *Gateway) RelaysTwoSignalsAndDefers(ctx context.Context, forward func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		select {
		case <-g.closing:
		case <-g.reloading:
		case <-ctx.Done():
		}
		cancel()
	}()
	return forward(ctx)
}

func (g *Gateway) RelaysOwnReturnToo(ctx context.Context, forward func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	returned := make(chan struct{})
	defer close(returned)
	go func() {
		select {
		case <-g.closing:
		case <-returned:
		case <-ctx.Done():
		}
		cancel()
	}()
	return forward(ctx)
}

func (g *Gateway) RelaysTimerToo(ctx context.Context, forward func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		select {
		case <-g.closing:
		case <-time.After(time.Minute):
		case <-ctx.Done():
		}
		cancel()
	}()
	return forward(ctx)
}

func (g *Gateway) RelaysToReturnedContext(ctx context.Context) context.Context {
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		select {
		case <-g.closing:
		case <-g.reloading:
		case <-ctx.Done():
		}
		cancel()
	}()
	return ctx
}

func RelaysStopForOneLookup(stop <-chan struct{}, lookup func(context.Context) (string, error)) (string, error) {
	ctx, cancel := context.WithCancel(context.Background())
	go func() { <-stop; cancel() }()
	return lookup(ctx) // want `not cancelled on this path.*uncancelled`
}

func RelaysStopUntilLookupEnds(stop <-chan struct{}, lookup func(context.Context) (string, error)) (string, error) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	go func() {
		select {
		case <-stop:
			cancel()
		case <-ctx.Done():
		}
	}()
	return lookup(ctx)
}

// A function with no result to work out runs until it is stopped.
func RelaysStopToService(stop <-chan struct{}, serve func(context.Context) error) error {
	ctx, cancel := context.WithCancel(context.Background())
	go func() { <-stop; cancel() }()
	return serve(ctx)
}

func RelaysStopToBackgroundWork(stop <-chan struct{}, refresh func(context.Context, *sync.Map)) (*sync.Map, error) {
	ctx, cancel := context.WithCancel(context.Background())
	go func() { <-stop; cancel() }()
	cache := new(sync.Map)
	go refresh(ctx, cache)
	return cache, nil
}

func RelaysStopToSubscription(stop <-chan struct{}, subscribe func(context.Context) (<-chan string, error)) (<-chan string, error) {
	ctx, cancel := context.WithCancel(context.Background())
	go func() { <-stop; cancel() }()
	return subscribe(ctx)
}
