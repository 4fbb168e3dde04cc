package stillinuse

// The buffer is read only after the work has been joined.

import (
	"bytes"
	"context"
	"io"
)

func Transcript(ctx context.Context, talk func(context.Context, io.Writer)) (string, error) {
	var buf bytes.Buffer
	done := make(chan struct{})
	go func() { defer close(done); talk(ctx, &buf) }()
	select {
	case <-done:
	case <-ctx.Done():
		<-done
	}
	return buf.String(), ctx.Err()
}
