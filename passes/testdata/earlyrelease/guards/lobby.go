package guards

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
)

type Lobby struct {
	guests  atomic.Int32
	warming sync.Once
	warm    chan struct{}
}

// The count is of callers that wait for work which runs only once.
func (l *Lobby) Enter(ctx context.Context, heat func()) error {
	defer l.guests.Add(-1)
	if l.guests.Add(1) > 10 {
		return errors.New("full")
	}
	l.warming.Do(func() {
		go func() { heat(); close(l.warm) }()
	})
	select {
	case <-l.warm:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
