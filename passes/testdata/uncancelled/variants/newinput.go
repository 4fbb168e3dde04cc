package variants

import (
	"context"
	"errors"
	"sync"
)

type Lease struct{ end context.CancelFunc }

func newLease(parent context.Context) (*Lease, context.Context) {
	ctx, end := context.WithCancel(parent)
	return &Lease{end}, ctx
}

func (l *Lease) Close() { l.end() }

type Leases struct {
	mu     sync.Mutex
	byName map[string]*Lease
}

func (t *Leases) admit(name string, l *Lease) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if _, taken := t.byName[name]; taken {
		return false
	}
	t.byName[name] = l
	return true
}

func (t *Leases) RefusesDuplicateInHelper(parent context.Context, name string) (context.Context, error) {
	l, ctx := newLease(parent)
	if !t.admit(name, l) {
		return nil, errors.New("taken") // want `not cancelled on this path.*uncancelled`
	}
	return ctx, nil
}

func (t *Leases) Revoke(name string) { t.byName[name].Close() }

type Tail struct {
	mu   sync.Mutex
	path string
	stop context.CancelFunc
}

func (t *Tail) SwitchesToNewInput(parent context.Context, path string, follow func(context.Context)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.path == path {
		return
	}
	ctx, stop := context.WithCancel(parent)
	t.path, t.stop = path, stop // want `overwritten.*uncancelled`
	go follow(ctx)
}

func (t *Tail) Close() { t.stop() }

type Turn struct {
	mu   sync.Mutex
	next int
	stop context.CancelFunc
}

// Only the caller whose turn it is gets past the test, and that may be once.
func (t *Turn) StartsForExpectedInput(parent context.Context, ticket int, play func(context.Context)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.next != ticket {
		return
	}
	ctx, stop := context.WithCancel(parent)
	t.next, t.stop = -1, stop
	go play(ctx)
}

func (t *Turn) Close() { t.stop() }
