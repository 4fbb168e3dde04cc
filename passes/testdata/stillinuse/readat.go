package stillinuse

// The goroutine still fills the caller's slice after the timeout.

import (
	"io"
	"os"
	"time"
)

func ReadBlock(src io.ReaderAt, p []byte) error {
	done := make(chan error, 1)
	go func() {
		_, err := src.ReadAt(p, 0)
		done <- err
	}()
	select {
	case err := <-done:
		return err
	case <-time.After(time.Second):
		return os.ErrDeadlineExceeded // want `stillinuse`
	}
}

func ReadBlockFixed(src io.ReaderAt, p []byte) error {
	done, own := make(chan error, 1), make([]byte, len(p))
	go func() {
		_, err := src.ReadAt(own, 0)
		done <- err
	}()
	select {
	case err := <-done:
		copy(p, own)
		return err
	case <-time.After(time.Second):
		return os.ErrDeadlineExceeded
	}
}
