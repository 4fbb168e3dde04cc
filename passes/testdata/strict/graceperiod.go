package strict

import (
	"context"
	"os/exec"
	"time"

	"golang.org/x/sync/semaphore"
)

// The work is given some time, and is then cut off or passed by.

func awaitQuiet(ctx context.Context, quiet <-chan struct{}) error {
	select {
	case <-quiet:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func GoesOnAfterGracePeriod(ctx context.Context, quiet <-chan struct{}, compact func() error) error {
	grace, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	awaitQuiet(grace, quiet) // want `not acted on.*ignoreddone`
	return compact()
}

func ReleasesAfterKill(ctx context.Context, slots *semaphore.Weighted, cmd *exec.Cmd) error {
	if err := slots.Acquire(ctx, 1); err != nil {
		return err
	}
	defer slots.Release(1) // want `given back.*earlyrelease`
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	select {
	case err := <-exited:
		return err
	case <-ctx.Done():
		cmd.Process.Kill()
		return ctx.Err()
	}
}

func showEvents(ctx context.Context, next func() (string, bool), show func(string)) error {
	events := make(chan string)
	go func() {
		defer close(events)
		for {
			event, ok := next()
			if !ok {
				return
			}
			select {
			case events <- event:
			case <-ctx.Done():
				return
			}
		}
	}()
	for {
		select {
		case event := <-events:
			show(event)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func ReleasesBeforePumpStops(ctx context.Context, slots *semaphore.Weighted, next func() (string, bool), show func(string)) error {
	if err := slots.Acquire(ctx, 1); err != nil {
		return err
	}
	defer slots.Release(1) // want `given back.*earlyrelease`
	return showEvents(ctx, next, show)
}
