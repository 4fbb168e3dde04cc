// Package streaming stops a gRPC server whose clients can stay.
package streaming

import (
	"context"

	"google.golang.org/grpc"
)

type ClockServer interface {
	Now(context.Context, *string) (*int64, error)
	Ticks(*string, interface{ Send(*int64) error }) error
}

func RegisterClockServer(s grpc.ServiceRegistrar, clock ClockServer) { s.RegisterService(nil, clock) }

func Serve(ctx context.Context, s *grpc.Server, clock ClockServer) {
	RegisterClockServer(s, clock)
	<-ctx.Done()
	s.GracefulStop() // want `stays open.*latewait`
}

type Tower struct {
	server     *grpc.Server
	endStreams context.CancelFunc
}

func (t *Tower) Stop() {
	t.endStreams()
	t.server.GracefulStop()
}

func (t *Tower) StopInWrongOrder() {
	t.server.GracefulStop() // want `stays open.*latewait`
	t.endStreams()
}
