package guards

// The callee does its job whatever the state of the context, which only limits how long it waits afterwards.

import "context"

type Pump struct {
	stop    func(error)
	stopped chan struct{}
}

func (p *Pump) Abort(ctx context.Context, why error) error {
	p.stop(why)
	select {
	case <-p.stopped:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func AbortsWithTheReason(ctx context.Context, p *Pump) {
	<-ctx.Done()
	_ = p.Abort(ctx, ctx.Err())
}

func (p *Pump) Close(ctx context.Context) error { return p.Abort(ctx, nil) }

func ClosesOnEveryWayOut(ctx context.Context, p *Pump, step func(context.Context) error) error {
	defer p.Close(ctx)
	err := step(ctx)
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}
