package expiredctx

// Shutdown is given the context whose end triggered it.

import (
	"context"
	"net/http"
	"time"
)

func StopOn(ctx context.Context, srv *http.Server) error {
	<-ctx.Done()
	return srv.Shutdown(ctx) // want `already ended.*expiredctx`
}

func StopOnFixed(ctx context.Context, srv *http.Server) error {
	<-ctx.Done()
	grace, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	return srv.Shutdown(grace)
}
