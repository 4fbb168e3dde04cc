package sharedcancel

// A Once starts everyone's refresh loop on the first request's context.

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

type Rates struct {
	once  sync.Once
	price atomic.Int64
}

func (r *Rates) Price(ctx context.Context, fetch func() int64) int64 {
	r.once.Do(func() { go refresh(ctx, &r.price, fetch) }) // want `starts only once.*sharedcancel`
	return r.price.Load()
}

type RatesFixed struct {
	Life  context.Context
	once  sync.Once
	price atomic.Int64
}

func (r *RatesFixed) Price(fetch func() int64) int64 {
	r.once.Do(func() { go refresh(r.Life, &r.price, fetch) })
	return r.price.Load()
}

func refresh(ctx context.Context, price *atomic.Int64, fetch func() int64) {
	for {
		price.Store(fetch())
		select {
		case <-time.After(time.Minute):
		case <-ctx.Done():
			return
		}
	}
}
