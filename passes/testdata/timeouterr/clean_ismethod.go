package timeouterr

// The error's Is method compares with == and makes errors.Is match.

import (
	"context"
	"errors"
	"fmt"
)

type lateError struct{ text string }

func (e lateError) Error() string { return e.text }

func (e lateError) Is(target error) bool { return target == context.DeadlineExceeded }

func checkTime(ctx context.Context) error {
	if ctx.Err() == context.DeadlineExceeded {
		return lateError{fmt.Sprintf("late: %v", ctx.Err())}
	}
	return ctx.Err()
}

func Late(ctx context.Context) bool { return errors.Is(checkTime(ctx), context.DeadlineExceeded) }
