package intests

import (
	"context"
	"testing"
)

type container interface {
	Terminate(context.Context) error
}

// Whoever reads the error expects the call to work.
func terminateAtEnd(t *testing.T, c container) {
	t.Cleanup(func() {
		if err := c.Terminate(t.Context()); err != nil { // want `already ended.*expiredctx`
			t.Log(err)
		}
	})
}

// A function has no object that it could stop all the same.
func purgeAtEnd(t *testing.T, purge func(ctx context.Context, bucket string) error) {
	t.Cleanup(func() { purge(t.Context(), "fixtures") }) // want `already ended.*expiredctx`
}
