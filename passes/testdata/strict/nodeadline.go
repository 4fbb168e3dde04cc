package strict

import (
	"context"
	"errors"
	"net"
	"time"
)

// The callers are in sight, and none has a deadline to outlast.

func reloadRoutes(ctx context.Context, load func(context.Context) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	loading, cancel := context.WithTimeout(context.Background(), time.Minute) // want `starts from context.Background.*freshbudget`
	defer cancel()
	return load(loading)
}

func awaitRegistry(ctx context.Context, lookup func(context.Context) error) error {
	for {
		err := lookup(ctx) // want `tried again at once.*hotretry`
		if !errors.Is(err, context.DeadlineExceeded) {
			return err
		}
	}
}

func RunsRouter(load, lookup func(context.Context) error) error {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	go func() {
		load(ctx)
		stop()
	}()
	return errors.Join(awaitRegistry(ctx, lookup), reloadRoutes(ctx, load))
}

// The connection is lost only if it comes as the server stops.
func AcceptsUntilStopped(l net.Listener, stopped <-chan struct{}, greet func(net.Conn)) {
	for {
		conn, err := l.Accept()
		if err != nil {
			return
		}
		select {
		case <-stopped:
			return // want `never closed.*neverstarted`
		default:
		}
		go func() {
			defer conn.Close()
			greet(conn)
		}()
	}
}
