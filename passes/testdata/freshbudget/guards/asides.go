package guards

import (
	"context"
	"time"
)

// Nobody asks how the step went, so a later failure is none of its doing.
func OutcomeIsDiscarded(ctx context.Context, announce, serve func(context.Context) error) error {
	own, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = announce(own)
	if err := serve(ctx); err != nil {
		return err
	}
	return nil
}

type Feed struct {
	Life  context.Context
	Items chan string
}

// The feed's own context governs its calls, and the parameter is there for an interface.
func (f *Feed) Next(ctx context.Context) (string, error) {
	limit, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	select {
	case item := <-f.Items:
		return item, nil
	case <-limit.Done():
		return "", limit.Err()
	case <-f.Life.Done():
		return "", f.Life.Err()
	}
}
