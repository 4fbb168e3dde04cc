package variants

import (
	"context"
	"time"
)

// The returned object keeps one of several contexts.

type Pager struct{ ctx context.Context }

func (p *Pager) Next(fetch func(context.Context) error) error { return fetch(p.ctx) }

func KeepsContextOrItsChild(parent context.Context, limit time.Duration) *Pager {
	ctx, cancel := context.WithCancel(parent)
	defer cancel() // want `cancelled before.*earlycancel`
	if limit > 0 {
		var stop context.CancelFunc
		ctx, stop = context.WithTimeout(ctx, limit)
		time.AfterFunc(limit, stop)
	}
	return &Pager{ctx: ctx}
}

func HandsOnCancelOfEither(parent context.Context, limit time.Duration) (*Pager, context.CancelFunc) {
	ctx, cancel := context.WithCancel(parent)
	if limit > 0 {
		var stop context.CancelFunc
		ctx, stop = context.WithTimeout(ctx, limit)
		time.AfterFunc(limit, stop)
	}
	return &Pager{ctx: ctx}, cancel
}

func KeepsParentOrItsOtherChild(parent context.Context, limit time.Duration, login func(context.Context) error) (*Pager, error) {
	setup, cancel := context.WithTimeout(parent, time.Minute)
	defer cancel()
	if err := login(setup); err != nil {
		return nil, err
	}
	ctx := parent
	if limit > 0 {
		var stop context.CancelFunc
		ctx, stop = context.WithTimeout(ctx, limit)
		time.AfterFunc(limit, stop)
	}
	return &Pager{ctx: ctx}, nil
}

func KeepsDetachedContextOrItsChild(parent context.Context, limit time.Duration, login func(context.Context) error) (*Pager, error) {
	ctx, cancel := context.WithTimeout(parent, time.Minute)
	defer cancel()
	if err := login(ctx); err != nil {
		return nil, err
	}
	ctx = context.WithoutCancel(ctx)
	if limit > 0 {
		var stop context.CancelFunc
		ctx, stop = context.WithTimeout(ctx, limit)
		time.AfterFunc(limit, stop)
	}
	return &Pager{ctx: ctx}, nil
}
