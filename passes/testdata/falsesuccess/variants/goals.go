package variants

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"
)

func NeverReady(ctx context.Context, probe func() error) error {
	for {
		if probe() == nil {
			return nil
		}
		select {
		case <-time.After(time.Second):
		case <-ctx.Done():
			return nil // want `before what it waits for.*falsesuccess`
		}
	}
}

func NeverFinished(ctx context.Context, finished func() (bool, error)) error {
	for {
		ok, err := finished()
		if err != nil {
			return err
		}
		if ok {
			return nil
		}
		select {
		case <-time.After(time.Second):
		case <-ctx.Done():
			return nil // want `before what it waits for.*falsesuccess`
		}
	}
}

func CollectsUntilClosed(ctx context.Context, in <-chan int) (all []int, err error) {
	for {
		select {
		case v, ok := <-in:
			if !ok {
				return all, nil
			}
			all = append(all, v)
		case <-ctx.Done():
			return all, nil // want `partial result.*falsesuccess`
		}
	}
}

func GroupKnowsNothingOfSkippedJobs(ctx context.Context, jobs []func() error) error {
	var g errgroup.Group
	for _, job := range jobs {
		if ctx.Err() != nil {
			break
		}
		g.Go(job)
	}
	return g.Wait() // want `left undone.*falsesuccess`
}

func OtherOfTwoContexts(request, server context.Context, in <-chan int) (int, error) {
	select {
	case v := <-in:
		return v, nil
	case <-request.Done():
		return 0, request.Err()
	case <-server.Done():
		return 0, request.Err() // want `may still be live.*falsesuccess`
	}
}
