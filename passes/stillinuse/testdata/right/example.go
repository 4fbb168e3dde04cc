package right

import (
	"bytes"
	"context"
	"io"
	"net/http"
)

// Respond sends a page, or an error if ctx ends first.
func Respond(ctx context.Context, w http.ResponseWriter, render func(context.Context, io.Writer)) {
	var page bytes.Buffer // belongs to render until done is closed
	done := make(chan struct{})
	go func() {
		defer close(done)
		render(ctx, &page)
	}()
	select {
	case <-done:
		w.Write(page.Bytes())
	case <-ctx.Done():
		http.Error(w, "too slow", http.StatusServiceUnavailable)
	}
}
