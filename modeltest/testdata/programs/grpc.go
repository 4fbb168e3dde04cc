package programs

import (
	"context"
	"errors"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
)

// errors.Is would match a status no better than == does, so there is no fix.
func StatusCompared(ctx context.Context, client healthpb.HealthClient) bool {
	_, err := client.Check(ctx, nil)
	return err == context.DeadlineExceeded // want `gRPC status.*timeouterr`
}

func StatusUnwrapped(ctx context.Context, conn *grpc.ClientConn) bool {
	err := conn.Invoke(ctx, "/shop.Carts/Purge", nil, nil)
	return errors.Is(err, context.Canceled) // want `gRPC status.*timeouterr`
}

func StatusByCode(ctx context.Context, client healthpb.HealthClient) bool {
	_, err := client.Check(ctx, nil)
	return errors.Is(err, context.DeadlineExceeded) || status.Code(err) == codes.DeadlineExceeded
}

func StreamReturned(ctx context.Context, client healthpb.HealthClient) (healthpb.Health_WatchClient, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel() // want `earlycancel`
	return client.Watch(ctx, nil)
}

func ReplyReturned(ctx context.Context, client healthpb.HealthClient) (*healthpb.HealthCheckResponse, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	return client.Check(ctx, nil)
}

func MetadataKeepsTheEnd(ctx context.Context, client healthpb.HealthClient) error {
	<-ctx.Done()
	_, err := client.Check(metadata.AppendToOutgoingContext(ctx, "reason", "leaving"), nil) // want `expiredctx`
	return err
}

func StreamEndsAfterCancel(ctx context.Context, client healthpb.HealthClient) error {
	ctx, cancel := context.WithCancel(ctx)
	stream, err := client.Watch(ctx, nil)
	cancel()
	if err != nil {
		return err
	}
	_, err = stream.Recv()
	return err
}

func GracefulStopForced(server *grpc.Server) {
	stopped := make(chan struct{})
	go func() { server.GracefulStop(); close(stopped) }()
	select {
	case <-stopped:
	case <-time.After(time.Minute):
		server.Stop()
		<-stopped
	}
}
