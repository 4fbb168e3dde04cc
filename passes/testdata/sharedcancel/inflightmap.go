package sharedcancel

// A home-made in-flight map runs the shared load on its first caller's context.

import (
	"context"
	"sync"
)

type flight struct {
	done chan struct{}
	err  error
}

type Warmer struct{ flights sync.Map }

func (w *Warmer) Warm(ctx context.Context, key string, load func(context.Context) error) error {
	v, joined := w.flights.LoadOrStore(key, &flight{done: make(chan struct{})})
	f := v.(*flight)
	if !joined {
		go func() {
			f.err = load(ctx) // want `shared call.*sharedcancel`
			w.flights.Delete(key)
			close(f.done)
		}()
	}
	select {
	case <-f.done:
		return f.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

type flightFixed struct {
	done chan struct{}
	err  error
}

type WarmerFixed struct{ flights sync.Map }

func (w *WarmerFixed) Warm(ctx context.Context, key string, load func(context.Context) error) error {
	v, joined := w.flights.LoadOrStore(key, &flightFixed{done: make(chan struct{})})
	f := v.(*flightFixed)
	if !joined {
		go func() {
			f.err = load(context.WithoutCancel(ctx))
			w.flights.Delete(key)
			close(f.done)
		}()
	}
	select {
	case <-f.done:
		return f.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

type download interface{ Close(context.Context) error }

func (w *Warmer) Mirror(ctx context.Context, key string, open func(context.Context) (download, error)) error {
	v, joined := w.flights.LoadOrStore(key, &flight{done: make(chan struct{})})
	f := v.(*flight)
	if !joined {
		f.err = func() error {
			d, err := open(ctx) // want `shared call.*sharedcancel`
			if err != nil {
				return err
			}
			defer d.Close(ctx)
			return nil
		}()
		w.flights.Delete(key)
		close(f.done)
	}
	<-f.done
	return f.err
}
