package guards

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"
)

var errOverBudget = errors.New("over budget")

func ping(ctx context.Context, url string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodHead, url, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return fmt.Errorf("ping: %w", err)
	}
	return response.Body.Close()
}

func RequestUnderOwnCause(ctx context.Context, url string) bool {
	ctx, cancel := context.WithTimeoutCause(ctx, time.Second, errOverBudget)
	defer cancel()
	return errors.Is(ping(ctx, url), context.DeadlineExceeded) // want `because the error is the cause that was set`
}

func RequestCancelledUnderTimeoutCause(ctx context.Context, url string) bool {
	ctx, cancel := context.WithTimeoutCause(ctx, time.Second, errOverBudget)
	defer cancel()
	return errors.Is(ping(ctx, url), context.Canceled)
}

func RequestUnderNearerDeadline(ctx context.Context, url string) bool {
	ctx, cancel := context.WithTimeoutCause(ctx, time.Minute, errOverBudget)
	defer cancel()
	attempt, stop := context.WithTimeout(ctx, time.Second)
	defer stop()
	return errors.Is(ping(attempt, url), context.DeadlineExceeded)
}

func SignalCauseCompared(ctx context.Context) bool {
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGTERM)
	defer stop()
	<-ctx.Done()
	return context.Cause(ctx) != context.Canceled // want `because the error names the signal`
}

func SignalCauseUnwrapped(ctx context.Context) bool {
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGTERM)
	defer stop()
	<-ctx.Done()
	return errors.Is(context.Cause(ctx), context.Canceled)
}

func CommandAskedToStop(ctx context.Context) bool {
	cmd := exec.CommandContext(ctx, "worker")
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	return errors.Is(cmd.Run(), context.Canceled)
}

func CommandKilledByItsOwnCancel(ctx context.Context) bool {
	cmd := exec.CommandContext(ctx, "worker")
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Kill) }
	return errors.Is(cmd.Run(), context.Canceled) // want `exit status of the killed command`
}
