package strict

import (
	"context"
	"database/sql"
	"time"
)

type Watcher struct{ stop context.CancelFunc }

func Watch(parent context.Context, poll func(context.Context)) *Watcher {
	ctx, cancel := context.WithCancel(parent)
	go poll(ctx)
	return &Watcher{cancel}
}

func (w *Watcher) Close() { w.stop() }

// An owner that is closed on no path may be meant to last as long as its parent.
func NeverClosed(ctx context.Context, poll func(context.Context)) error {
	Watch(ctx, poll)
	return nil // want `not cancelled on this path.*uncancelled`
}

// The first context has no timer and no parent to hold on to it.
func Placeholder(db *sql.DB, limit time.Duration) error {
	ctx, cancel := context.WithCancel(context.Background())
	if limit > 0 {
		ctx, cancel = context.WithTimeout(context.Background(), limit) // want `cancel is replaced.*uncancelled`
	}
	defer cancel()
	return db.PingContext(ctx)
}

type Idle struct{ stop context.CancelFunc }

// Nothing runs under the context, and nothing refers to it.
func NewIdle() (*Idle, context.Context) {
	ctx, cancel := context.WithCancel(context.Background())
	return &Idle{stop: cancel}, ctx // want `nothing calls.*uncancelled`
}
