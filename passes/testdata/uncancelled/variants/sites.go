package variants

import (
	"context"
	"time"
)

func MadeInOneOfTwoWays(ctx context.Context, limit time.Duration, run func(context.Context) error) error {
	var cancel context.CancelFunc
	if limit > 0 {
		ctx, cancel = context.WithTimeout(ctx, limit)
	} else {
		ctx, cancel = context.WithCancel(ctx)
	}
	if err := run(ctx); err != nil {
		return err // want `ctx is not cancelled.*uncancelled`
	}
	cancel()
	return nil
}

func LostInALiteral(parent context.Context, run func(context.Context) error) error {
	attempt := func() error {
		ctx, cancel := context.WithCancel(parent)
		if err := run(ctx); err != nil {
			return err // want `ctx is not cancelled.*uncancelled`
		}
		cancel()
		return nil
	}
	if attempt() == nil {
		return nil
	}
	return attempt()
}

func GoroutineLeavesTwice(parent context.Context, check, run func(context.Context) error) {
	ctx, cancel := context.WithCancel(parent)
	go func() {
		if check(ctx) != nil {
			return // want `ctx is not cancelled.*uncancelled`
		}
		if check(ctx) != nil {
			return // want `ctx is not cancelled.*uncancelled`
		}
		defer cancel()
		run(ctx)
	}()
}

type Tails struct{ open map[int]context.CancelFunc }

func (t *Tails) Follow(parent context.Context, id int, follow func(context.Context)) {
	ctx, cancel := context.WithCancel(parent)
	t.open[id] = cancel
	go follow(ctx)
}

func (t *Tails) Stop(id int) { t.open[id]() }

func (t *Tails) Rotated(id int) {
	delete(t.open, id) // want `the entry leaves open.*uncancelled`
}

func (t *Tails) Removed(id int) {
	delete(t.open, id) // want `the entry leaves open.*uncancelled`
}

func DefersInOneBranch(ctx context.Context, remote bool, dial func(context.Context) (context.Context, context.CancelFunc), run func(context.Context) error) error {
	if ctx.Value("mode") != nil {
		var cancel context.CancelFunc
		if remote {
			ctx, cancel = context.WithCancel(ctx)
		} else {
			ctx, cancel = dial(ctx)
		}
		defer cancel()
	}
	return run(ctx)
}
