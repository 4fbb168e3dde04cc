package expiredctx

// Close cancels one field's context through another field, and then uses it.

import "context"

type Tenancy struct {
	ctx    context.Context
	cancel context.CancelFunc
	revoke func(context.Context) error
}

func NewTenancy(revoke func(context.Context) error) *Tenancy {
	ctx, cancel := context.WithCancel(context.Background())
	return &Tenancy{ctx, cancel, revoke}
}

func (t *Tenancy) Close() error {
	t.cancel()
	return t.revoke(t.ctx) // want `expiredctx`
}

func (t *Tenancy) CloseFixed() error {
	defer t.cancel()
	return t.revoke(t.ctx)
}
