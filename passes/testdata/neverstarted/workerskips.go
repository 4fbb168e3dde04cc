package neverstarted

// The worker skips a cancelled letter without counting it as done.

import (
	"context"
	"sync"
)

type letter struct {
	ctx  context.Context
	send func(context.Context)
}

func Mail(ctx context.Context, sends []func(context.Context)) error {
	var wg sync.WaitGroup
	tray := make(chan letter, len(sends))
	go func() {
		for l := range tray {
			if l.ctx.Err() != nil { // want `never reaches zero.*neverstarted`
				continue
			}
			l.send(l.ctx)
			wg.Done()
		}
	}()
	for _, s := range sends {
		wg.Add(1)
		tray <- letter{ctx, s}
	}
	close(tray)
	wg.Wait()
	return ctx.Err()
}

type letterFixed struct {
	ctx  context.Context
	send func(context.Context)
}

func MailFixed(ctx context.Context, sends []func(context.Context)) error {
	var wg sync.WaitGroup
	tray := make(chan letterFixed, len(sends))
	go func() {
		for l := range tray {
			if l.ctx.Err() == nil {
				l.send(l.ctx)
			}
			wg.Done()
		}
	}()
	for _, s := range sends {
		wg.Add(1)
		tray <- letterFixed{ctx, s}
	}
	close(tray)
	wg.Wait()
	return ctx.Err()
}
