package stillinuse

// A method gives up on a read into its receiver's buffer, which the next call reads into as well.

import (
	"context"
	"io"
)

type Framer struct {
	Src    io.Reader
	header [4]byte
}

func (f *Framer) Kind(ctx context.Context) (byte, error) {
	got := make(chan error, 1)
	go func() { _, err := io.ReadFull(f.Src, f.header[:]); got <- err }()
	select {
	case err := <-got:
		return f.header[0], err
	case <-ctx.Done():
		return 0, ctx.Err() // want `next call uses a buffer.*stillinuse`
	}
}

func (f *Framer) KindFixed(ctx context.Context) (byte, error) {
	var header [4]byte
	got := make(chan error, 1)
	go func() { _, err := io.ReadFull(f.Src, header[:]); got <- err }()
	select {
	case err := <-got:
		return header[0], err
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}
