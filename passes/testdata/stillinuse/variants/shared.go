package variants

import (
	"context"
	"net/http"
)

func ResponseWriter(w http.ResponseWriter, r *http.Request, render func(context.Context, http.ResponseWriter)) {
	done := make(chan struct{})
	go func() { defer close(done); render(r.Context(), w) }()
	select {
	case <-done:
	case <-r.Context().Done():
		w.WriteHeader(http.StatusGatewayTimeout) // want `ResponseWriter.*stillinuse`
	}
}

func PartialMap(ctx context.Context, names []string, size func(string) int) (map[string]int, error) {
	sizes := map[string]int{}
	done := make(chan struct{})
	go func() {
		defer close(done)
		for _, name := range names {
			sizes[name] = size(name)
		}
	}()
	select {
	case <-done:
		return sizes, nil
	case <-ctx.Done():
		return sizes, ctx.Err() // want `can still write.*stillinuse`
	}
}
