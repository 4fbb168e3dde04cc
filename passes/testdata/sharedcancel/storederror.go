package sharedcancel

// One caller's cancellation is cached as the answer for all.

import (
	"context"
	"sync"
)

type Memo[V any] struct {
	mu     sync.Mutex
	loaded bool
	val    V
	err    error
}

func (m *Memo[V]) Get(ctx context.Context, load func(context.Context) (V, error)) (V, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.loaded {
		m.val, m.err = load(ctx) // want `runs only once.*sharedcancel`
		m.loaded = true
	}
	return m.val, m.err
}

type MemoFixed[V any] struct {
	mu     sync.Mutex
	loaded bool
	val    V
}

func (m *MemoFixed[V]) Get(ctx context.Context, load func(context.Context) (V, error)) (V, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.loaded {
		v, err := load(ctx)
		if err != nil {
			return v, err
		}
		m.val, m.loaded = v, true
	}
	return m.val, nil
}
