package variants

// The callee's mistake is reported once, and not again in its callers.

import (
	"context"
	"net/http"
)

func shutDown(ctx context.Context, srv *http.Server) error {
	<-ctx.Done()
	return srv.Shutdown(ctx) // want `already ended.*expiredctx`
}

func Serve(ctx context.Context, srv *http.Server) error { return shutDown(ctx, srv) }
