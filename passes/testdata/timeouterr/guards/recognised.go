package guards

// The error can be bare, or another test recognises it.

import (
	"context"
	"crypto/tls"
	"errors"
	"net/http"
	"os"
)

func HandshakeCanFailBare(ctx context.Context, d *tls.Dialer) bool {
	_, err := d.DialContext(ctx, "tcp", "db:5432")
	return err == context.DeadlineExceeded
}

func AlsoAsksForTimeout(req *http.Request) bool {
	_, err := http.DefaultClient.Do(req)
	return err == context.DeadlineExceeded || os.IsTimeout(err)
}

func AlsoUsesErrorsIs(req *http.Request) bool {
	_, err := http.DefaultClient.Do(req)
	return err == context.Canceled || errors.Is(err, context.Canceled)
}

func CauseIsTheStandardError(parent context.Context) bool {
	ctx, cancel := context.WithCancelCause(parent)
	cancel(nil)
	return context.Cause(ctx) == context.Canceled
}
