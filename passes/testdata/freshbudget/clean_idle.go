package freshbudget

// The timer measures silence, so each chunk rightly restarts it.

import (
	"errors"
	"io"
	"time"
)

func Copy(w io.Writer, chunks <-chan []byte, idle time.Duration) error {
	for {
		select {
		case c, ok := <-chunks:
			if !ok {
				return nil
			}
			if _, err := w.Write(c); err != nil {
				return err
			}
		case <-time.After(idle):
			return errors.New("stream stalled")
		}
	}
}
