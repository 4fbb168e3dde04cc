package wrong

import (
	"context"
	"net/http"
	"time"
)

// Drain stops srv when ctx ends, and gives its requests ten seconds to finish.
func Drain(ctx context.Context, srv *http.Server) error {
	<-ctx.Done()
	// The child of an ended context has ended too.
	grace, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	return srv.Shutdown(grace)
}
