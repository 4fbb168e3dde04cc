package timeouterr

// errors.Is is applied to an error that another package flattened with %v.

import (
	"context"
	"errors"
	"net/http"

	"example.com/shapes/timeouterr/lib"
	"golang.org/x/sync/semaphore"
)

func Book(ctx context.Context, seats *semaphore.Weighted) int {
	err := lib.Flattened(ctx, seats)
	if errors.Is(err, context.DeadlineExceeded) { // want `flattened.*timeouterr`
		return http.StatusGatewayTimeout
	}
	if err != nil {
		return http.StatusInternalServerError
	}
	return http.StatusOK
}

func BookFixed(ctx context.Context, seats *semaphore.Weighted) int {
	err := lib.Wrapped(ctx, seats)
	if errors.Is(err, context.DeadlineExceeded) {
		return http.StatusGatewayTimeout
	}
	if err != nil {
		return http.StatusInternalServerError
	}
	return http.StatusOK
}
