package ignoreddone

// The Done case leaves the loop only if a flush fails.

import (
	"bufio"
	"context"
)

func PumpFrames(ctx context.Context, frames <-chan []byte, w *bufio.Writer) error {
	for {
		select {
		case frame := <-frames:
			w.Write(frame)
		case <-ctx.Done(): // want `comes straight back.*ignoreddone`
			if err := w.Flush(); err != nil {
				return err
			}
		}
	}
}

func PumpFramesFixed(ctx context.Context, frames <-chan []byte, w *bufio.Writer) error {
	for {
		select {
		case frame := <-frames:
			w.Write(frame)
		case <-ctx.Done():
			return w.Flush()
		}
	}
}
