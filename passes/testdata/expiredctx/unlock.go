package expiredctx

// A lock that another process keeps is given back on the way out.

import (
	"context"
	"sync"
)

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

type shelf struct {
	mu     sync.Mutex
	remote remoteLock
	audit  interface{ Verify(context.Context) error }
}

func (s *shelf) unlock(ctx context.Context) {
	_ = s.audit.Verify(ctx)
	s.mu.Unlock()
}

func (s *shelf) UnderMutex(ctx context.Context, work func(context.Context) error) error {
	s.mu.Lock()
	defer s.unlock(ctx)
	return work(ctx)
}

func (s *shelf) unlockBoth(ctx context.Context) {
	_ = s.remote.Unlock(ctx)
	s.mu.Unlock()
}

func (s *shelf) UnderBoth(ctx context.Context, work func(context.Context) error) error {
	s.mu.Lock()
	defer s.unlockBoth(ctx) // want `the lock stays held.*expiredctx`
	return work(ctx)
}

type transaction interface {
	Rollback(context.Context) error
	Refund(context.Context) error
}

func Abandon(ctx context.Context, tx transaction) {
	if err := tx.Rollback(ctx); err != nil {
		println(err)
	}
}

func InTransaction(ctx context.Context, tx transaction, work func(context.Context) error) (err error) {
	defer func() {
		if err != nil {
			Abandon(ctx, tx)
		}
	}()
	return work(ctx)
}

func Repay(ctx context.Context, tx transaction) {
	if err := tx.Refund(ctx); err != nil {
		println(err)
	}
}

func InPurchase(ctx context.Context, tx transaction, work func(context.Context) error) (err error) {
	defer func() {
		if err != nil {
			Repay(ctx, tx) // want `deals with a failure.*expiredctx`
		}
	}()
	return work(ctx)
}
