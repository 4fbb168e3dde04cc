package guards

import (
	"context"
	"time"
)

// The context is for a service that goes on after the call.

type Exporter struct{ stop context.CancelFunc }

func (e *Exporter) CallOnlyStartsService(ctx context.Context, start func(context.Context) error) error {
	ctx, e.stop = context.WithCancel(ctx)
	return start(ctx)
}

func (e *Exporter) Stop() { e.stop() }

type Source interface{ Pump(context.Context) }

type Sink struct{ detach context.CancelFunc }

// A method that takes only another object is a step in setting up, made once.
func (s *Sink) Attach(ctx context.Context, source Source) {
	ctx, s.detach = context.WithCancel(ctx)
	go func() { source.Pump(ctx) }()
}

func (s *Sink) Close() { s.detach() }

type Tenants struct{ evict map[string]context.CancelFunc }

// Each job may well last until it is stopped.
func (t *Tenants) ServesEach(ctx context.Context, names []string, serve func(context.Context, string)) {
	for _, name := range names {
		job, cancel := context.WithCancel(ctx)
		t.evict[name] = cancel
		go func() { serve(job, name) }()
	}
}

func (t *Tenants) Evict(name string) { t.evict[name]() }

// Another package can reach an exported field without naming its type.
type ticker struct{ Stop context.CancelFunc }

func ExportsCancelOfPrivateType(ctx context.Context, tick func(context.Context)) *ticker {
	ctx, cancel := context.WithCancel(ctx)
	go tick(ctx)
	return &ticker{Stop: cancel}
}

type scope struct {
	ctx context.Context
	end context.CancelFunc
}

func EndsWhicheverScope(parent context.Context, limit time.Duration, run func(context.Context) error) error {
	var s *scope
	if limit > 0 {
		ctx, end := context.WithTimeout(parent, limit)
		s = &scope{ctx, end}
	} else {
		ctx, end := context.WithCancel(parent)
		s = &scope{ctx, end}
	}
	defer s.end()
	return run(s.ctx)
}
