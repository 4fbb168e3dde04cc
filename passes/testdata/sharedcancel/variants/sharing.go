package variants

import (
	"context"
	"sync"

	"golang.org/x/sync/singleflight"
)

type Secrets struct {
	once  sync.Once
	token string
	err   error
}

func (s *Secrets) Token(ctx context.Context, fetch func(context.Context) (string, error)) (string, error) {
	s.once.Do(func() { s.token, s.err = fetch(ctx) }) // want `runs only once.*sharedcancel`
	return s.token, s.err
}

var flights singleflight.Group

func ThroughAChannel(ctx context.Context, key string, load func(context.Context) (any, error)) (any, error) {
	select {
	case r := <-flights.DoChan(key, func() (any, error) { return load(ctx) }): // want `shared call.*sharedcancel`
		return r.Val, r.Err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

type Pool struct {
	requests chan chan int
	quit     chan struct{}
}

func (p *Pool) Ask(ctx context.Context) (int, error) {
	reply := make(chan int, 1)
	p.requests <- reply
	select {
	case n := <-reply:
		return n, nil
	case <-ctx.Done():
		close(p.quit) // want `all callers share.*sharedcancel`
		return 0, ctx.Err()
	}
}
