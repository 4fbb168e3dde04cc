package programs

import (
	"context"
	"net"
	"time"

	"google.golang.org/grpc"
)

type Backend struct {
	Conn *grpc.ClientConn
}

func (b *Backend) ConnClosedForAll(ctx context.Context) error {
	done := make(chan error, 1)
	go func() { done <- b.Conn.Invoke(ctx, "/shop.Carts/Purge", nil, nil) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		b.Conn.Close() // want `what all callers share.*sharedcancel`
		return ctx.Err()
	}
}

// A server stream's context ends as its handler returns, and takes its children with it. Stock go vet reports this all the same.
func ChildOfAServerStream(stream grpc.ServerStream, serve func(context.Context) error) error {
	ctx, cancel := context.WithCancel(stream.Context())
	if err := serve(ctx); err != nil {
		return err // want `uncancelled`
	}
	cancel()
	return nil
}

func ServesUntilGracefulStop(ctx context.Context, l net.Listener) error {
	server := grpc.NewServer()
	served := make(chan error, 1)
	go func() { served <- server.Serve(l) }()
	select {
	case err := <-served:
		return err
	case <-ctx.Done():
		server.GracefulStop() // want `has no limit.*latewait`
		return <-served
	}
}

// A server stream's Recv ends as its handler returns.
func GreetingWithinLimit(stream grpc.ServerStream, greeting any) error {
	ctx, cancel := context.WithTimeout(stream.Context(), time.Second)
	defer cancel()
	received := make(chan error, 1)
	go func() { received <- stream.RecvMsg(greeting) }()
	select {
	case err := <-received:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
