package variants

// The Done case leaves only on a deadline.

import (
	"context"
	"io"
	"os"
)

func ReplyIsNotTheFirstCase(ctx context.Context, closed <-chan struct{}, files <-chan *os.File) error {
	var file *os.File
	select {
	case <-closed:
		return io.ErrClosedPipe
	case file = <-files:
	case <-ctx.Done(): // want `leaves only on a deadline.*ignoreddone`
		if ctx.Err() == context.DeadlineExceeded {
			return os.ErrDeadlineExceeded
		}
	}
	return file.Sync()
}
