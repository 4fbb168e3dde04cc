package timeouterr

// A killed command's error is tested for the deadline.

import (
	"context"
	"errors"
	"os/exec"
)

func Grade(ctx context.Context, program string) string {
	err := exec.CommandContext(ctx, program).Run()
	switch {
	case err == nil:
		return "passed"
	case errors.Is(err, context.DeadlineExceeded): // want `killed command.*timeouterr`
		return "too slow"
	}
	return "crashed"
}

func GradeFixed(ctx context.Context, program string) string {
	err := exec.CommandContext(ctx, program).Run()
	switch {
	case err == nil:
		return "passed"
	case ctx.Err() == context.DeadlineExceeded:
		return "too slow"
	}
	return "crashed"
}
