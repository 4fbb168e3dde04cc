package earlyrelease

// The permit is a counter in a map.

import (
	"context"
	"errors"
	"sync"
)

type Quota struct {
	mu      sync.Mutex
	max     int
	running map[string]int
}

func (q *Quota) take(tenant string) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.running[tenant] >= q.max {
		return false
	}
	q.running[tenant]++
	return true
}

func (q *Quota) give(tenant string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.running[tenant]--
}

func (q *Quota) Run(ctx context.Context, tenant string, job func() error) error {
	if !q.take(tenant) {
		return errors.New("over quota")
	}
	defer q.give(tenant) // want `while the work still runs.*earlyrelease`
	done := make(chan error, 1)
	go func() { done <- job() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (q *Quota) RunFixed(ctx context.Context, tenant string, job func() error) error {
	if !q.take(tenant) {
		return errors.New("over quota")
	}
	done := make(chan error, 1)
	go func() {
		defer q.give(tenant)
		done <- job()
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
