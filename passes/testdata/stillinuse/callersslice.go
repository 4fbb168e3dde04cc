package stillinuse

// Read returns the caller's slice while a goroutine still reads into it.

import (
	"io"
	"os"
	"time"
)

type Port struct{ Src io.Reader }

func (t Port) Read(p []byte) (int, error) {
	got := make(chan error, 1)
	go func() { _, err := io.ReadFull(t.Src, p); got <- err }()
	select {
	case err := <-got:
		if err != nil {
			return 0, err
		}
		return len(p), nil
	case <-time.After(time.Second):
		return 0, os.ErrDeadlineExceeded // want `gets its buffer back.*stillinuse`
	}
}

type PortFixed struct{ Src io.Reader }

func (t PortFixed) Read(p []byte) (int, error) {
	own := make([]byte, len(p))
	got := make(chan error, 1)
	go func() { _, err := io.ReadFull(t.Src, own); got <- err }()
	select {
	case err := <-got:
		if err != nil {
			return 0, err
		}
		return copy(p, own), nil
	case <-time.After(time.Second):
		return 0, os.ErrDeadlineExceeded
	}
}
