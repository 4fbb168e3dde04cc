package guards

// The function removes its entry itself, unless a later call has replaced it.

import (
	"context"
	"sync"
)

type ClaimEvents interface{ OnRevoke(func()) }

type Claims struct {
	mu     sync.Mutex
	owners map[string]int
}

func (c *Claims) removeIfOwner(key string, owner int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if current, ok := c.owners[key]; !ok || current != owner {
		return
	}
	delete(c.owners, key)
}

func (c *Claims) RemovesUnlessReplaced(ctx context.Context, key string, owner int, load func(context.Context) error, events ClaimEvents) error {
	c.owners[key] = owner
	defer c.removeIfOwner(key, owner)
	if err := load(ctx); err != nil {
		return err
	}
	events.OnRevoke(func() { delete(c.owners, key) })
	return ctx.Err()
}
