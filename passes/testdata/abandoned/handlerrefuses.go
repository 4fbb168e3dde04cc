package abandoned

// A handler that answers with an error has given up on the work.

import (
	"context"
	"net/http"
	"time"
)

type Thumbnails struct{ render func(context.Context) error }

func (t *Thumbnails) Serve(w http.ResponseWriter, r *http.Request) {
	done := make(chan error, 1)
	go func() { done <- t.render(context.Background()) }() // want `never ends.*abandoned`
	select {
	case <-done:
	case <-time.After(time.Second):
		http.Error(w, "slow", http.StatusGatewayTimeout)
	}
}

func (t *Thumbnails) ServeFixed(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	done := make(chan error, 1)
	go func() { done <- t.render(ctx) }()
	select {
	case <-done:
	case <-time.After(time.Second):
		http.Error(w, "slow", http.StatusGatewayTimeout)
	}
}
