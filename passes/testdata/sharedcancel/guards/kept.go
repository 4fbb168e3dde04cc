package guards

import (
	"context"

	"golang.org/x/sync/singleflight"
)

type Client struct{ ctx context.Context }

func (c *Client) Call(do func(context.Context) error) error { return do(c.ctx) }

func (c *Client) Rebind(ctx context.Context) { c.ctx = ctx }

type Clients struct {
	Life   context.Context
	byName map[string]*Client
	byID   map[int]*Client
	only   *Client
}

func (cs *Clients) named(ctx context.Context, name string) *Client {
	if c, ok := cs.byName[name]; ok {
		return c
	}
	c := &Client{ctx: ctx}
	cs.byName[name] = c
	return c
}

func (cs *Clients) AlwaysGivesItsOwn(name string) *Client { return cs.named(cs.Life, name) }

func (cs *Clients) KeptUnderFreshKey(ctx context.Context, newID func() int) *Client {
	id := newID()
	if c, ok := cs.byID[id]; ok {
		return c
	}
	c := &Client{ctx: ctx}
	cs.byID[id] = c
	return c
}

func (cs *Clients) RebindsForEachCaller(ctx context.Context) *Client {
	if cs.only != nil {
		cs.only.Rebind(ctx)
		return cs.only
	}
	cs.only = &Client{ctx: ctx}
	return cs.only
}

func FlightIsTriedAgain(ctx context.Context, flights *singleflight.Group, load func(context.Context) (any, error)) (v any, err error) {
	for range 3 {
		if v, err, _ = flights.Do("key", func() (any, error) { return load(ctx) }); err == nil {
			break
		}
	}
	return v, err
}
