package modeltest

// Each test of a promise names the model that relies on it, so that the two cannot part unnoticed.

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/cancellint/cancellint/internal/engine/models"
)

func expectEffect(t *testing.T, name string, want models.Effect) {
	t.Helper()
	if got := models.Of(name).Effect; got != want {
		t.Errorf("the model of %s has effect %d, want %d", name, got, want)
	}
}

func expectTraits(t *testing.T, name string, want models.Traits) {
	t.Helper()
	if got := models.Of(name).Traits; got&want != want {
		t.Errorf("the model of %s has traits %#b, which lack %#b", name, got, want)
	}
}

// expectBound checks the model against the error from using a call's result after its context has ended.
func expectBound(t *testing.T, name string, afterCancel error) {
	t.Helper()
	if bound := models.Of(name).Has(models.Bound); bound != (afterCancel != nil) {
		t.Errorf("the model of %s has Bound = %t, but after cancellation its result gives the error %v", name, bound, afterCancel)
	}
}

// expectFailure checks the model against the error of a call that was cut short. The context's own error is end.
func expectFailure(t *testing.T, name string, err, end error) {
	t.Helper()
	got := models.Unknown
	_, isExit := errors.AsType[*exec.ExitError](err)
	switch code := status.Code(err); {
	case err == end:
	case errors.Is(err, end):
		got = models.Wrapped
	case code == codes.Canceled || code == codes.DeadlineExceeded:
		got = models.Status
	case isExit:
		got = models.Killed
	case errors.Is(err, os.ErrDeadlineExceeded):
		got = models.Socket
	default:
		t.Fatalf("%s returned %v, which does not tell of %v", name, err, end)
	}
	if want := models.Of(name).Fails; got != want {
		t.Errorf("%s returned %#v, a failure of kind %d, but its model says %d", name, err, got, want)
	}
}

func endedContext(t *testing.T) context.Context {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	return ctx
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
