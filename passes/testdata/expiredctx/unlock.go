package expiredctx

// A lock that another process keeps is given back on the way out.

import "context"

type remoteLock interface {
	Lock(context.Context) error
	Unlock(context.Context) error
}

func UnderLock(ctx context.Context, l remoteLock, work func(context.Context) error) error {
	if err := l.Lock(ctx); err != nil {
		return err
	}
	defer l.Unlock(ctx) // want `the lock stays held.*expiredctx`
	return work(ctx)
}

func UnderLockDetached(ctx context.Context, l remoteLock, work func(context.Context) error) error {
	if err := l.Lock(ctx); err != nil {
		return err
	}
	defer l.Unlock(context.WithoutCancel(ctx))
	return work(ctx)
}

// A framework's context is also what a handler answers through.
type exchangeContext interface {
	context.Context
	SetStatus(int) error
}

func AnswerFailure(c exchangeContext, handle func(context.Context) error) {
	if err := handle(c); err != nil {
		_ = c.SetStatus(500)
	}
}
