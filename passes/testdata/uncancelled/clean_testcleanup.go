package uncancelled

// A test helper hands the cancel function to Cleanup.

import (
	"context"
	"testing"
	"time"
)

func Bounded(tb testing.TB) context.Context {
	tb.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	tb.Cleanup(cancel)
	return ctx
}
