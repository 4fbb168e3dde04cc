package earlycancel_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"testing"
	"time"

	"github.com/cancellint/cancellint/passes/earlycancel/testdata/right"
	"github.com/cancellint/cancellint/passes/earlycancel/testdata/wrong"
	"github.com/cancellint/cancellint/passes/internal/trial"
)

func TestExamplesAreProven(t *testing.T) {
	trial.Prove(t,
		slowBody(readAll(wrong.Download)), slowBody(right.Download),
		`"", error: context canceled`, `"contents", error: <nil>`,
	)
}

type getter = func(context.Context, *http.Client, string) ([]byte, error)

// readAll is the caller of a download that returns the body unread.
func readAll(download func(context.Context, *http.Client, string) (io.ReadCloser, error)) getter {
	return func(ctx context.Context, client *http.Client, url string) ([]byte, error) {
		body, err := download(ctx, client, url)
		if err != nil {
			return nil, fmt.Errorf("no body to read: %w", err)
		}
		defer body.Close()
		return io.ReadAll(body)
	}
}

func slowBody(download getter) trial.Trial {
	return func(t *testing.T) string {
		_, client := trial.Serve(t, func(w http.ResponseWriter, r *http.Request) {
			w.(http.Flusher).Flush()
			if trial.Sleep(r.Context(), time.Second) == nil {
				fmt.Fprint(w, "contents")
			}
		})
		body, err := download(t.Context(), client, trial.PipeURL)
		return fmt.Sprintf("%q, error: %v", body, err)
	}
}
