// Package unary stops a gRPC server whose calls all end by themselves.
package unary

import (
	"context"

	"google.golang.org/grpc"
)

type ClockServer interface {
	Now(context.Context, *string) (*int64, error)
}

func RegisterClockServer(s grpc.ServiceRegistrar, clock ClockServer) { s.RegisterService(nil, clock) }

func Serve(ctx context.Context, s *grpc.Server, clock ClockServer) {
	RegisterClockServer(s, clock)
	<-ctx.Done()
	s.GracefulStop()
}
