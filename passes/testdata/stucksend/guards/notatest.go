package guards

import (
	"context"
	"net/http"
	"net/http/httptest"
	"testing"
)

func RendersIntoARecorder(ctx context.Context, page http.Handler, r *http.Request) (int, error) {
	status := make(chan int)
	go func() {
		recorder := httptest.NewRecorder()
		page.ServeHTTP(recorder, r)
		status <- recorder.Code // want `stucksend`
	}()
	select {
	case code := <-status:
		return code, nil
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}

func AsksWhetherItIsTested(ctx context.Context, compute func(quick bool) int) (int, error) {
	answer := make(chan int)
	go func() { answer <- compute(testing.Testing()) }() // want `stucksend`
	select {
	case n := <-answer:
		return n, nil
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}
