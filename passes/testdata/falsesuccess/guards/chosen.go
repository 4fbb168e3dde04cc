package guards

import (
	"context"
	"io/fs"
	"time"
)

func OnlyShortensPause(ctx context.Context, lookup func() (*int, error), cached bool) (*int, error) {
	if cached {
		return lookup()
	}
	select {
	case <-ctx.Done():
	case <-time.After(time.Second):
	}
	return nil, nil
}

func SaysThereIsNothing(ctx context.Context, changes <-chan string) (string, bool, error) {
	hold, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	select {
	case c := <-changes:
		return c, true, nil
	case <-hold.Done():
		return "", false, ctx.Err()
	}
}

type Session struct {
	Life  context.Context
	Abort func()
}

func (s *Session) EndsWhatItAsks(done <-chan error) error {
	select {
	case err := <-done:
		return err
	case <-time.After(time.Second):
		s.Abort()
		return s.Life.Err()
	}
}

func hasEnded(ctx context.Context) bool { return ctx.Err() != nil }

func WaitsOutItsTime(ctx context.Context, start func() error) error {
	err := start()
	if err != nil {
		return err
	}
	<-ctx.Done()
	return err
}

func WalkChecksAfterwards(ctx context.Context, root fs.FS) error {
	if err := fs.WalkDir(root, ".", func(_ string, _ fs.DirEntry, err error) error {
		if ctx.Err() != nil {
			return fs.SkipAll
		}
		return err
	}); err != nil {
		return err
	}
	return ctx.Err()
}

func WalkIsBestEffort(ctx context.Context, root fs.FS) (n int) {
	fs.WalkDir(root, ".", func(_ string, _ fs.DirEntry, err error) error {
		if ctx.Err() != nil {
			return fs.SkipAll
		}
		n++
		return err
	})
	return n
}

func WeighsTheEnd(ctx context.Context, items []int, mustFinish bool, put func(int)) error {
	for _, item := range items {
		select {
		case <-ctx.Done():
			if mustFinish {
				return ctx.Err()
			}
			return nil
		default:
		}
		put(item)
	}
	return nil
}

func WalkNotesTheEnd(ctx context.Context, root fs.FS, markPartial func()) error {
	return fs.WalkDir(root, ".", func(_ string, _ fs.DirEntry, err error) error {
		if ctx.Err() != nil {
			markPartial()
			return fs.SkipAll
		}
		return err
	})
}

type Reading struct{ Grams int }

func DefaultIsSetFirst(values <-chan Reading, refused <-chan error, last Reading) (r Reading, err error) {
	r = last
	select {
	case r = <-values:
	case err = <-refused:
	case <-time.After(time.Second):
	}
	return
}

func ReaderAsksTheContext(ctx context.Context, amounts []int) (sum int, err error) {
	rows := make(chan int)
	go func() {
		defer close(rows)
		for _, a := range amounts {
			select {
			case rows <- a:
			case <-ctx.Done():
				return
			}
		}
	}()
	for a := range rows {
		sum += a
	}
	if sum == 0 {
		return 0, nil
	}
	return sum, ctx.Err()
}

func SaysItIsIncomplete(ctx context.Context, items []int, put func(int)) (complete bool, err error) {
	for _, item := range items {
		if ctx.Err() != nil {
			return false, nil
		}
		put(item)
	}
	return true, nil
}

func AsksAfterTheLoop(ctx context.Context, lines <-chan string, put func(string) bool) error {
	window, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
read:
	for {
		select {
		case <-window.Done():
			break read
		case line := <-lines:
			if !put(line) {
				break read
			}
		}
	}
	return ctx.Err()
}

func AsksAfterPredicate(ctx context.Context, prepare func(context.Context), extra func() error) error {
	window, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	prepare(window)
	if hasEnded(window) {
		return ctx.Err()
	}
	return extra()
}
