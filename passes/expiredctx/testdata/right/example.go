package right

import (
	"context"
	"net/http"
	"time"
)

// Drain stops srv when ctx ends, and gives its requests ten seconds to finish.
func Drain(ctx context.Context, srv *http.Server) error {
	<-ctx.Done()
	// WithoutCancel keeps the values of ctx and drops its end.
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
	defer cancel()
	return srv.Shutdown(grace)
}
