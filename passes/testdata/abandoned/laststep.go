package abandoned

import (
	"context"
	"errors"
	"time"
)

type Kiln interface {
	Fire(context.Context) error
	Record(context.Context) error
}

// The work has chosen a context for each step, and the last is meant to finish.
func FireAndRecord(ctx context.Context, k Kiln) error {
	done := make(chan error, 1)
	go func() {
		firing, cancel := context.WithTimeout(ctx, time.Minute)
		defer cancel()
		err := k.Fire(firing)
		done <- errors.Join(err, k.Record(context.Background()))
	}()
	select {
	case err := <-done:
		return err
	case <-time.After(time.Minute):
		return errors.New("too slow")
	}
}

func OnlyFire(k Kiln) error {
	done := make(chan error, 1)
	go func() {
		done <- k.Fire(context.Background()) // want `runs on a context that never ends.*abandoned`
	}()
	select {
	case err := <-done:
		return err
	case <-time.After(time.Minute):
		return errors.New("too slow")
	}
}
