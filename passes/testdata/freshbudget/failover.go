package freshbudget

// Each attempt is timed from scratch, and the first to succeed gives the result.

import (
	"context"
	"errors"
	"log/slog"
	"time"
)

func Failover(ctx context.Context, members []func(context.Context) ([]byte, error)) ([]byte, error) {
	errs := []error{errors.New("no member has answered")}
	for _, get := range members {
		attempt, cancel := context.WithTimeout(context.TODO(), time.Second) // want `starts from context.Background.*freshbudget`
		value, err := get(attempt)
		cancel()
		if err == nil {
			return value, nil
		}
		slog.WarnContext(ctx, "member failed")
		errs = append(errs, err)
	}
	return nil, errors.Join(errs...)
}

func FailoverFixed(ctx context.Context, members []func(context.Context) ([]byte, error)) ([]byte, error) {
	errs := []error{errors.New("no member has answered")}
	for _, get := range members {
		attempt, cancel := context.WithTimeout(ctx, time.Second)
		value, err := get(attempt)
		cancel()
		if err == nil {
			return value, nil
		}
		errs = append(errs, err)
	}
	return nil, errors.Join(errs...)
}
