package stillinuse

// A buffer goes back to its pool while a helper's goroutine still fills it.

import (
	"bytes"
	"context"
	"io"
	"sync"

	"example.com/shapes/stillinuse/lib"
)

var frames = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func Capture(ctx context.Context, src io.Reader) (string, error) {
	buf := frames.Get().(*bytes.Buffer)
	buf.Reset()
	defer frames.Put(buf) // want `back to its pool.*stillinuse`
	err := lib.Await(ctx, func() error { _, err := buf.ReadFrom(src); return err })
	if err != nil {
		return "", err
	}
	return buf.String(), nil
}

var framesFixed = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func CaptureFixed(ctx context.Context, src io.Reader) (string, error) {
	buf := framesFixed.Get().(*bytes.Buffer)
	buf.Reset()
	err := lib.Await(ctx, func() error { _, err := buf.ReadFrom(src); return err })
	if err != nil {
		return "", err
	}
	defer framesFixed.Put(buf)
	return buf.String(), nil
}
