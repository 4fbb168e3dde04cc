package variants

// What one condition settles for two variables, or an error's kind for the error, is known on the path.

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"
)

func SetTogether(ctx context.Context, limit time.Duration, run func(context.Context) error) error {
	var cancel context.CancelFunc
	var started time.Time
	timed := false
	if limit > 0 {
		ctx, cancel = context.WithTimeout(ctx, limit) // go vet is wrong: timed is set with cancel
		timed, started = true, time.Now()
	}
	err := run(ctx)
	if timed {
		cancel()
		fmt.Println(time.Since(started))
	}
	return err
}

func SetWithTimer(ctx context.Context, limit time.Duration, run func(context.Context) error) error {
	var cancel context.CancelFunc
	var slow *time.Timer
	if limit > 0 {
		ctx, cancel = context.WithTimeout(ctx, limit) // go vet is wrong: slow is set with cancel
		slow = time.AfterFunc(limit/2, func() { fmt.Println("slow") })
	}
	err := run(ctx)
	if slow != nil {
		slow.Stop()
		cancel()
	}
	return err
}

func StaysFailed(ctx context.Context, open func(context.Context) error) (_ context.CancelFunc, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer func() {
		if err != nil {
			cancel()
		}
	}()
	err = open(ctx)
	switch {
	case errors.Is(err, io.EOF):
		return nil, err
	case errors.Is(err, os.ErrNotExist), os.IsTimeout(err):
		return nil, fmt.Errorf("open: %w", err)
	case err != nil:
		return nil, err
	}
	return cancel, nil
}
