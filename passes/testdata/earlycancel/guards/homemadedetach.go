package guards

// A context whose Done gives nil does not end with the one that it wraps.

import (
	"context"
	"time"
)

type valuesOnly struct{ context.Context }

func (valuesOnly) Done() <-chan struct{} { return nil }

func (valuesOnly) Err() error { return nil }

func keepValues(ctx context.Context) context.Context { return valuesOnly{ctx} }

func DetachesByHand(ctx context.Context, audit func(context.Context) error, report func(error)) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	go func() { report(audit(keepValues(ctx))) }()
}
