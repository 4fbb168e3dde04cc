package wrong

import (
	"context"
	"fmt"
	"net/http"
)

// Status turns the outcome of a job into an HTTP status.
func Status(ctx context.Context, done <-chan struct{}) int {
	err := await(ctx, done)
	if err == context.DeadlineExceeded { // never true: await wraps it
		return http.StatusGatewayTimeout
	}
	if err != nil {
		return http.StatusInternalServerError
	}
	return http.StatusOK
}

func await(ctx context.Context, done <-chan struct{}) error {
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		return fmt.Errorf("waiting for the job: %w", ctx.Err())
	}
}
