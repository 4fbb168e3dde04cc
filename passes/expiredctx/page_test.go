package expiredctx_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/cancellint/cancellint/passes/expiredctx/testdata/right"
	"github.com/cancellint/cancellint/passes/expiredctx/testdata/wrong"
	"github.com/cancellint/cancellint/passes/internal/trial"
)

func TestExamplesAreProven(t *testing.T) {
	trial.Prove(t,
		drainBusyServer(wrong.Drain), drainBusyServer(right.Drain),
		"request finished: false, error: context canceled", "request finished: true, error: <nil>",
	)
}

func drainBusyServer(drain func(context.Context, *http.Server) error) trial.Trial {
	return func(t *testing.T) string {
		var finished atomic.Bool
		srv, client := trial.Serve(t, func(w http.ResponseWriter, r *http.Request) {
			w.(http.Flusher).Flush()
			finished.Store(trial.Sleep(r.Context(), 3*time.Second) == nil)
		})
		resp, err := client.Get(trial.PipeURL)
		if err != nil {
			t.Fatal(err)
		}
		defer resp.Body.Close()
		go io.Copy(io.Discard, resp.Body) // a pipe has no buffer to take the reply

		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		time.AfterFunc(time.Second, cancel)
		err = drain(ctx, srv)
		return fmt.Sprintf("request finished: %t, error: %v", finished.Load(), err)
	}
}
