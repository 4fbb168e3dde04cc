package programs

import (
	"context"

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

// A server stream's context ends as its handler returns, and takes its children with it.
func ChildOfAServerStream(stream grpc.ServerStream, serve func(context.Context) error) error {
	ctx, cancel := context.WithCancel(stream.Context())
	if err := serve(ctx); err != nil {
		return err
	}
	cancel()
	return nil
}
