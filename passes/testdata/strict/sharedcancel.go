package strict

import (
	"context"
	"sync"
)

// A private type may be made for one operation, whose callers have the same context.
type lookup struct {
	once sync.Once
	user string
	err  error
}

func (l *lookup) get(ctx context.Context, fetch func(context.Context) (string, error)) (string, error) {
	l.once.Do(func() { l.user, l.err = fetch(ctx) }) // want `runs only once.*sharedcancel`
	return l.user, l.err
}
