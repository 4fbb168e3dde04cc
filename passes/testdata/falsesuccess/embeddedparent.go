package falsesuccess

// A home-made context answers for the parent that it embeds.

import "context"

type callContext struct {
	context.Context
	finished chan struct{}
	failure  error
}

func (c *callContext) Done() <-chan struct{} { return c.finished }

func (c *callContext) Err() error {
	if c.failure != nil {
		return c.failure
	}
	return c.Context.Err()
}

type pendingCall struct {
	ctx   *callContext
	other context.Context
}

func (c *pendingCall) Await() error {
	select {
	case <-c.ctx.Done():
		return context.Canceled
	case <-c.ctx.Context.Done():
		return c.ctx.Err()
	}
}

func (c *pendingCall) AwaitEither() error {
	select {
	case <-c.other.Done():
		return context.Canceled
	case <-c.ctx.Context.Done():
		return c.other.Err() // want `may still be live.*falsesuccess`
	}
}
