package programs

import (
	"context"
	"log"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/oklog/run"
)

func ActorWaitsForUncancelledContext(ctx context.Context, migrate func() error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var g run.Group
	g.Add(func() error { <-ctx.Done(); return nil }, func(error) {}) // want `no interrupt function stops this actor.*latewait`
	g.Add(migrate, func(error) {})
	return g.Run()
}

func ActorServesOn(ctx context.Context, server *http.Server) error {
	var g run.Group
	g.Add(server.ListenAndServe, func(err error) { log.Print(err) }) // want `no interrupt function stops this actor.*latewait`
	g.Add(run.SignalHandler(ctx, os.Interrupt))
	return g.Run()
}

func InterruptFollowsTheCancel(ctx context.Context, server *http.Server, work func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var g run.Group
	g.Add(func() error { return work(ctx) }, func(error) { cancel() })
	g.Add(server.ListenAndServe, func(error) {
		if err := server.Shutdown(ctx); err != nil { // want `expiredctx`
			log.Print(err)
		}
	})
	return g.Run()
}

func EveryActorIsInterrupted(ctx context.Context, l net.Listener, server *http.Server, work func(context.Context) error) error {
	var g run.Group
	g.Add(func() error { return server.Serve(l) }, func(error) { l.Close() })
	g.Add(server.ListenAndServe, func(error) {
		grace, cancel := context.WithTimeout(context.Background(), time.Minute)
		defer cancel()
		if err := server.Shutdown(grace); err != nil {
			log.Print(err)
		}
	})
	stop := make(chan struct{})
	g.Add(func() error { <-stop; return nil }, func(error) { close(stop) })
	working, cancel := context.WithCancel(ctx)
	g.Add(func() error { return work(working) }, func(error) { cancel() })
	g.Add(func() error { <-working.Done(); return nil }, func(error) {})
	g.Add(run.SignalHandler(ctx, os.Interrupt))
	return g.Run()
}

func InterruptIsOutOfSight(ctx context.Context, stop func(error), migrate func() error) error {
	var g run.Group
	g.Add(func() error { <-ctx.Done(); return nil }, stop)
	g.Add(migrate, func(error) {})
	return g.Run()
}

func ActorIsOptional(ctx context.Context, enabled bool, work func(context.Context) error) error {
	var g run.Group
	if enabled {
		ctx, cancel := context.WithCancel(ctx)
		g.Add(func() error { return work(ctx) }, func(error) { cancel() })
	}
	g.Add(run.SignalHandler(ctx, os.Interrupt))
	return g.Run()
}

func AddsToTheCallersGroup(ctx context.Context, g *run.Group, work func(context.Context) error) {
	ctx, cancel := context.WithCancel(ctx)
	g.Add(func() error { return work(ctx) }, func(error) { cancel() })
}

func ReturnsItsGroup(ctx context.Context, work func(context.Context) error) *run.Group {
	g := new(run.Group)
	ctx, cancel := context.WithCancel(ctx)
	g.Add(func() error { return work(ctx) }, func(error) { cancel() })
	return g
}
