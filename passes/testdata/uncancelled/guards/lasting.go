package guards

// Something does end the context, or it is meant to last until it is stopped.

import (
	"context"
	"io"
	"time"
)

type Line struct{ Closing chan struct{} }

func (l *Line) SignalIsHandedOut(ctx context.Context, start func(context.Context, chan<- struct{})) {
	ctx, cancel := context.WithCancel(ctx)
	finished := make(chan struct{})
	go func() {
		select {
		case <-finished:
		case <-l.Closing:
		}
		cancel()
	}()
	start(ctx, finished)
}

func TimerAlsoEndsTheWatcher(ctx context.Context, start func(context.Context)) {
	ctx, cancel := context.WithCancel(ctx)
	never := make(chan struct{})
	go func() {
		select {
		case <-never:
		case <-time.After(time.Minute):
		}
		cancel()
	}()
	start(ctx)
}

func (l *Line) LastsAsLongAsItsOwner(ctx context.Context, start func(context.Context)) {
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		<-l.Closing
		cancel()
	}()
	start(ctx)
}

type Tail struct{ stop context.CancelFunc }

// The stream goes on using the context.
func (t *Tail) Open(ctx context.Context, open func(context.Context) (io.Reader, error)) (io.Reader, error) {
	ctx, t.stop = context.WithCancel(ctx)
	return open(ctx)
}

func (t *Tail) Stop() { t.stop() }

type Scope struct{ stop context.CancelFunc }

// The work is the caller's.
func (s *Scope) Enter(ctx context.Context) context.Context {
	ctx, s.stop = context.WithCancel(ctx)
	return ctx
}

func (s *Scope) Leave() { s.stop() }

type Followers struct{ stops map[string]context.CancelFunc }

// Each goroutine serves until it is stopped or its feed ends.
func (f *Followers) StartAll(ctx context.Context, feeds []string, next func(context.Context, string) bool) {
	for _, feed := range feeds {
		each, cancel := context.WithCancel(ctx)
		f.stops[feed] = cancel
		go func() {
			for next(each, feed) {
			}
		}()
	}
}

func (f *Followers) Stop(feed string) { f.stops[feed]() }

type Services struct{ stops map[string]context.CancelFunc }

// A goroutine that is started by itself may be a service.
func (s *Services) Start(ctx context.Context, name string, serve func(context.Context)) {
	if _, ok := s.stops[name]; ok {
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	s.stops[name] = cancel
	go func() { serve(ctx) }()
}

func (s *Services) Stop(name string) { s.stops[name]() }

// Other packages can call the function in the field.
type Subscription struct{ Stop context.CancelFunc }

func Subscribe(ctx context.Context, poll func(context.Context)) *Subscription {
	ctx, cancel := context.WithCancel(ctx)
	go poll(ctx)
	return &Subscription{Stop: cancel}
}

type Dialer struct{ hangUp context.CancelFunc }

// The handle goes on using the context.
func (d *Dialer) Dial(ctx context.Context, dial func(context.Context) io.Closer) io.Closer {
	ctx, d.hangUp = context.WithCancel(ctx)
	return dial(ctx)
}

func (d *Dialer) HangUp() { d.hangUp() }

type Alarm struct{ disarm context.CancelFunc }

// The callback is still to run when the function returns.
func (a *Alarm) Arm(ctx context.Context, check, ring func(context.Context) error) error {
	ctx, a.disarm = context.WithCancel(ctx)
	time.AfterFunc(time.Minute, func() { ring(ctx) })
	return check(ctx)
}

func (a *Alarm) Disarm() { a.disarm() }

type Crews struct{ stops map[string]context.CancelFunc }

// The workers share one context, which none of them may cancel.
func (c *Crews) Start(ctx context.Context, name string, work func(context.Context)) {
	if _, ok := c.stops[name]; ok {
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	c.stops[name] = cancel
	for range 4 {
		go func() { work(ctx) }()
	}
}

func (c *Crews) Stop(name string) { c.stops[name]() }

// The loop ends with the map.
func DefersForEachEntry(ctx context.Context, checks map[string]func(context.Context)) {
	for _, check := range checks {
		each, cancel := context.WithCancel(ctx)
		defer cancel()
		check(each)
	}
}

type Trace struct{ end context.CancelFunc }

// Logging is not the work.
func (t *Trace) Begin(ctx context.Context, log Logger) context.Context {
	ctx, t.end = context.WithCancel(ctx)
	log.Info(ctx, "begun")
	return ctx
}

func (t *Trace) End() { t.end() }

type Logger interface{ Info(context.Context, string) }
