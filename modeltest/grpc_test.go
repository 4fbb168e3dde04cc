package modeltest

import (
	"context"
	"net"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/health"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/test/bufconn"

	"github.com/cancellint/cancellint/internal/engine/models"
)

// serveHealth connects a client to a server in memory.
func serveHealth(t *testing.T) (*grpc.Server, healthpb.HealthClient) {
	listener, server := bufconn.Listen(1<<16), grpc.NewServer()
	healthpb.RegisterHealthServer(server, health.NewServer())
	go server.Serve(listener)
	t.Cleanup(server.Stop)
	conn, err := grpc.NewClient("passthrough:///memory",
		grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) { return listener.DialContext(ctx) }))
	check(t, err)
	t.Cleanup(func() { conn.Close() })
	return server, healthpb.NewHealthClient(conn)
}

// watchHealth opens a stream and reads its first message, after which the server stays silent.
func watchHealth(ctx context.Context, t *testing.T, client healthpb.HealthClient) healthpb.Health_WatchClient {
	stream, err := client.Watch(ctx, &healthpb.HealthCheckRequest{})
	check(t, err)
	_, err = stream.Recv()
	check(t, err)
	return stream
}

func TestGRPCCallFailsWithAStatus(t *testing.T) {
	_, client := serveHealth(t)
	_, err := client.Check(endedContext(t), &healthpb.HealthCheckRequest{})
	expectFailure(t, "google.golang.org/grpc.ClientConn.Invoke", err, context.Canceled)
}

func TestGRPCStreamEndsWithItsContext(t *testing.T) {
	const name = "google.golang.org/grpc.ClientConn.NewStream"
	_, client := serveHealth(t)
	ctx, cancel := context.WithCancel(t.Context())
	stream := watchHealth(ctx, t, client)
	cancel()
	_, err := stream.Recv()
	expectBound(t, name, err)
	expectFailure(t, name, err, context.Canceled)
	expectFailure(t, "google.golang.org/grpc.ServerStreamingClient.Recv", err, context.Canceled)
}

func TestGRPCStopEndsAGracefulStop(t *testing.T) {
	expectEffect(t, "google.golang.org/grpc.Server.GracefulStop", models.Join)
	expectTraits(t, "google.golang.org/grpc.Server.Stop", models.Interrupts)
	synctest.Test(t, func(t *testing.T) {
		server, client := serveHealth(t)
		watchHealth(t.Context(), t, client)
		var stopped atomic.Bool
		go func() { server.GracefulStop(); stopped.Store(true) }()
		synctest.Wait()
		if stopped.Load() {
			t.Error("GracefulStop returned with a stream open")
		}
		server.Stop()
		synctest.Wait()
		if !stopped.Load() {
			t.Error("GracefulStop still blocks after Stop")
		}
	})
}
