package variants

// A context and its cancel function are given their values together, in more than one place.

import (
	"context"
	"time"
)

func EitherKindIsCancelled(parent context.Context, limit time.Duration, query, commit func(context.Context) error) error {
	var ctx context.Context
	var cancel context.CancelFunc
	if limit > 0 {
		ctx, cancel = context.WithTimeout(parent, limit)
	} else {
		ctx, cancel = context.WithCancel(parent)
	}
	err := query(ctx)
	cancel()
	if err != nil {
		return err
	}
	return commit(ctx) // want `already ended.*expiredctx`
}

func RenewedInSomePasses(parent context.Context, terms <-chan bool, lead, resign func(context.Context) error) error {
	ctx, cancel := context.WithCancel(parent)
	for isNew := range terms {
		if !isNew {
			continue
		}
		cancel()
		ctx, cancel = context.WithCancel(parent)
		go lead(ctx)
	}
	cancel()
	return resign(ctx) // want `already ended.*expiredctx`
}
