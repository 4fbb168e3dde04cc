package guards

// The work that is left behind uses a field of the receiver, and no later call is harmed.

import (
	"context"
	"io"
	"sync"
)

type Deframer struct {
	Stream io.ReadWriter
	mu     sync.Mutex
	header [4]byte
}

func (d *Deframer) WorkOnlySendsTheField(ctx context.Context) error {
	sent := make(chan error, 1)
	go func() { _, err := d.Stream.Write(d.header[:]); sent <- err }()
	select {
	case err := <-sent:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (d *Deframer) BufferOfANewObject(ctx context.Context) error {
	frame := new(struct{ header [4]byte })
	got := make(chan error, 1)
	go func() { _, err := io.ReadFull(d.Stream, frame.header[:]); got <- err }()
	select {
	case err := <-got:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
