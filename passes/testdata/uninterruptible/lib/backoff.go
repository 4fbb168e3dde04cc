package lib

// A home-made back-off with a blind and a cancellable pause.

import (
	"context"
	"time"
)

type Backoff struct{ tries int }

func (b *Backoff) next() time.Duration { b.tries++; return time.Duration(b.tries) * time.Second }

func (b *Backoff) Pause() { time.Sleep(b.next()) }

func (b *Backoff) PauseContext(ctx context.Context) error {
	select {
	case <-time.After(b.next()):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
