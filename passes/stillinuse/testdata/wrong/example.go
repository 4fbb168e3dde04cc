package wrong

import (
	"context"
	"io"
	"net/http"
)

// Respond sends a page, or an error if ctx ends first.
func Respond(ctx context.Context, w http.ResponseWriter, render func(context.Context, io.Writer)) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		render(ctx, w)
	}()
	select {
	case <-done:
	case <-ctx.Done():
		// render may still be writing to w.
		http.Error(w, "too slow", http.StatusServiceUnavailable)
	}
}
