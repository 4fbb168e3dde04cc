package guards

import (
	"context"
	"errors"
	"time"
)

// AwaitWarm waits for a context whose end says that the cache is warm.
func AwaitWarm(warm context.Context) error {
	select {
	case <-warm.Done():
		return context.Cause(warm)
	case <-time.After(time.Second):
		return errors.New("still cold")
	}
}

func OpensLatchThenAwaitsIt(ctx context.Context, fill func() error) error {
	warm, open := context.WithCancelCause(ctx)
	open(fill())
	return AwaitWarm(warm)
}
