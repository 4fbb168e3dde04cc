package variants

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os/exec"
)

var errShutdown = errors.New("shutting down")

func CauseGivenToCancel(parent context.Context) bool {
	ctx, cancel := context.WithCancelCause(parent)
	cancel(errShutdown)
	return context.Cause(ctx) == context.Canceled // want `the cause.*timeouterr`
}

func WrappedKill(ctx context.Context) bool {
	err := fmt.Errorf("sync: %w", exec.CommandContext(ctx, "sync").Run())
	return errors.Is(err, context.DeadlineExceeded) // want `killed command.*timeouterr`
}

func Joined(ctx context.Context, closeErr error) bool {
	return errors.Join(ctx.Err(), closeErr) == context.Canceled // want `wrapped.*timeouterr`
}

func isTimeout(err error) bool {
	return err == context.DeadlineExceeded // want `wrapped.*timeouterr`
}

func TestedInAHelper(req *http.Request) bool {
	_, err := http.DefaultClient.Do(req)
	return isTimeout(err)
}
