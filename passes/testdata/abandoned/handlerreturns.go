package abandoned

// A request's context ends as its handler returns, which tells the work.

import (
	"context"
	"net/http"
	"time"
)

type appraiser interface {
	Appraise(context.Context) (string, error)
}

type appraisals struct{ appraiser }

func (a appraisals) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	done := make(chan error, 1)
	go func() {
		_, err := a.Appraise(r.Context())
		done <- err
	}()
	select {
	case <-done:
	case <-time.After(time.Second):
		w.WriteHeader(http.StatusGatewayTimeout)
	}
}

func (a appraisals) Await(ctx context.Context) error {
	done := make(chan error, 1)
	go func() {
		_, err := a.Appraise(ctx) // want `has no such limit.*abandoned`
		done <- err
	}()
	select {
	case err := <-done:
		return err
	case <-time.After(time.Second):
		return context.DeadlineExceeded
	}
}
