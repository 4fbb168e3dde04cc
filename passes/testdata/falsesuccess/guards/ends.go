package guards

// The nil error is true, or the result says what happened.

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"
)

func next(ctx context.Context, in <-chan int) (int, error) {
	select {
	case v := <-in:
		return v, nil
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}

func optional(ctx context.Context, in <-chan int) (int, error) { return next(ctx, in) }

func ExpiryDeepInACallee(ctx context.Context, in <-chan int) (int, error) {
	v, err := optional(ctx, in)
	if err != nil {
		return 0, nil
	}
	return v, nil
}

func WorkerDrainsTheQueue(ctx context.Context, names []string, visit func(string) error) error {
	queue := make(chan string)
	var g errgroup.Group
	g.Go(func() error {
		defer close(queue)
		for _, name := range names {
			select {
			case queue <- name:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		return nil
	})
	g.Go(func() error {
		for name := range queue {
			visit(name)
		}
		return nil
	})
	return g.Wait()
}

func Fallback(ctx context.Context, in <-chan int, stale int) (int, error) {
	select {
	case v := <-in:
		return v, nil
	case <-ctx.Done():
		return stale, nil
	}
}

func AsksAChild(parent context.Context, in <-chan int) (int, error) {
	child, cancel := context.WithCancel(parent)
	defer cancel()
	select {
	case v := <-in:
		return v, nil
	case <-parent.Done():
		return 0, child.Err()
	}
}

type Batch struct {
	Rows []int
	Err  error
}

func (b *Batch) ErrorIsKept(ctx context.Context, rows []int) error {
	for _, row := range rows {
		if err := ctx.Err(); err != nil {
			b.Err = err
			return nil
		}
		b.Rows = append(b.Rows, row)
	}
	return nil
}

func EndsOnlyByCancellation(ctx context.Context, step func() error) error {
	for {
		if err := step(); err != nil {
			return err
		}
		select {
		case <-time.After(time.Second):
		case <-ctx.Done():
			return nil
		}
	}
}
