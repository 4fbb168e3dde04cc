// Package grpc stands in for the real one.
package grpc

type ServiceRegistrar interface{ RegisterService(desc, impl any) }

type Server struct{}

func (*Server) RegisterService(desc, impl any) {}

func (*Server) GracefulStop() {}
