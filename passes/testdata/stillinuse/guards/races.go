package guards

// The two sides settle who owns the value before either touches it.

import (
	"bytes"
	"context"
	"sync"
)

func WrittenUnderOnce(ctx context.Context, job func() error) error {
	var (
		once   sync.Once
		result error
	)
	done := make(chan struct{})
	go func() {
		err := job()
		once.Do(func() { result = err })
		close(done)
	}()
	select {
	case <-done:
	case <-ctx.Done():
		once.Do(func() { result = ctx.Err() })
	}
	return result
}

func PooledUnlessAbandoned(ctx context.Context, pool *sync.Pool, fill func(*bytes.Buffer)) error {
	buf, abandoned := pool.Get().(*bytes.Buffer), false
	defer func() {
		if !abandoned {
			pool.Put(buf)
		}
	}()
	done := make(chan struct{})
	go func() { defer close(done); fill(buf) }()
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		abandoned = true
		return ctx.Err()
	}
}

func SeparateFields(ctx context.Context, count func() int) (bool, error) {
	var report struct {
		rows int
		late bool
	}
	done := make(chan struct{})
	go func() { defer close(done); report.rows = count() }()
	select {
	case <-done:
		return false, nil
	case <-ctx.Done():
		report.late = true
		return report.late, ctx.Err()
	}
}
