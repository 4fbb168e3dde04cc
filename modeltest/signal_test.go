//go:build unix

package modeltest

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"
	"testing"

	"github.com/cancellint/cancellint/internal/engine/models"
)

func TestSignalIsTheCause(t *testing.T) {
	expectTraits(t, "os/signal.NotifyContext", models.Signals|models.SetsCause)
	ctx, stop := signal.NotifyContext(t.Context(), syscall.SIGUSR1)
	defer stop()
	check(t, syscall.Kill(os.Getpid(), syscall.SIGUSR1))
	<-ctx.Done()
	cause := context.Cause(ctx)
	if same := cause == context.Canceled; same || !errors.Is(cause, context.Canceled) {
		t.Errorf("the cause is %#v, want one that only errors.Is matches", cause)
	}
}
