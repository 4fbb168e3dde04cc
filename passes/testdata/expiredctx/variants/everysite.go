package variants

// Each use is a site of its own, so accepting or repairing one does not hide the others.

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"
)

type Ledger interface {
	Flush(context.Context) error
	Seal(context.Context) error
}

func WindsUpInTwoSteps(ctx context.Context, l Ledger) error {
	<-ctx.Done()
	if err := l.Flush(ctx); err != nil { // want `already ended.*expiredctx`
		return err
	}
	return l.Seal(ctx) // want `already ended.*expiredctx`
}

func CancelsThenTakesTwoSteps(parent context.Context, l Ledger, report func(error)) {
	ctx, cancel := context.WithTimeout(parent, time.Second)
	cancel()
	report(l.Flush(ctx)) // want `already ended.*expiredctx`
	report(l.Seal(ctx))  // want `already ended.*expiredctx`
}

func TwoStepsInEachPass(parent context.Context, ledgers []Ledger, report func(error)) {
	ctx, cancel := context.WithTimeout(parent, time.Minute)
	defer cancel()
	for _, l := range ledgers {
		report(l.Flush(ctx)) // want `an earlier pass.*expiredctx`
		report(l.Seal(ctx))  // want `an earlier pass.*expiredctx`
		cancel()
	}
}

func TwoStepsForEachResult(parent context.Context, open func() Ledger, report func(error)) {
	g, ctx := errgroup.WithContext(parent)
	opened := make(chan Ledger)
	g.Go(func() error { opened <- open(); return nil })
	go func() {
		g.Wait()
		close(opened)
	}()
	for l := range opened {
		report(l.Flush(ctx)) // want `the last results.*expiredctx`
		report(l.Seal(ctx))  // want `the last results.*expiredctx`
	}
}
