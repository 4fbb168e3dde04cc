package intests

import (
	"context"
	"testing"
)

type stoppable interface{ Shutdown(context.Context) error }

// A method that takes only a context, and whose error is dropped, most often stops its object all the same.
func shutDownAtEnd(t *testing.T, server stoppable) {
	t.Cleanup(func() { server.Shutdown(t.Context()) }) // want `already ended.*expiredctx`
}
