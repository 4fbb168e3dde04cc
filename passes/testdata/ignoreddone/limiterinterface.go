package ignoreddone

// A rate limiter behind an interface has its error dropped.

import (
	"context"

	"golang.org/x/time/rate"
)

type throttle interface{ Wait(context.Context) error }

type Pager struct{ pace throttle }

func NewPager() *Pager { return &Pager{rate.NewLimiter(1, 1)} }

func (p *Pager) Page(ctx context.Context, ring func() error) error {
	_ = p.pace.Wait(ctx) // want `not acted on.*ignoreddone`
	return ring()
}

type throttleFixed interface{ Wait(context.Context) error }

type PagerFixed struct{ pace throttleFixed }

func NewPagerFixed() *PagerFixed { return &PagerFixed{rate.NewLimiter(1, 1)} }

func (p *PagerFixed) Page(ctx context.Context, ring func() error) error {
	if err := p.pace.Wait(ctx); err != nil {
		return err
	}
	return ring()
}
