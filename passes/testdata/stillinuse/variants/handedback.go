package variants

import (
	"context"
	"strings"
	"sync"
)

func OffersToFreeList(ctx context.Context, spare chan []byte, fill func([]byte)) error {
	var block []byte
	select {
	case block = <-spare:
	default:
		block = make([]byte, 4096)
	}
	done := make(chan struct{})
	go func() { fill(block); close(done) }()
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		select {
		case spare <- block: // want `goes back to its pool.*stillinuse`
		default:
		}
		return ctx.Err()
	}
}

type census struct {
	name  string
	mu    sync.Mutex
	heads map[string]int
}

func (c *census) total() (n int) {
	for _, heads := range c.heads {
		n += heads
	}
	return n
}

func (c *census) title() string { return strings.ToUpper(c.name) }

func (c *census) lockedTotal() (n int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.heads)
}

func ReadsFieldInMethod(ctx context.Context, count func() int) (int, error) {
	c, done := &census{heads: map[string]int{}}, make(chan struct{})
	go func() { c.heads["north"] = count(); close(done) }()
	select {
	case <-done:
		return c.total(), nil
	case <-ctx.Done():
		return c.total(), ctx.Err() // want `field is used.*stillinuse`
	}
}

func ReadsOtherFieldInMethod(ctx context.Context, count func() int) (string, error) {
	c, done := &census{heads: map[string]int{}}, make(chan struct{})
	go func() { c.heads["north"] = count(); close(done) }()
	select {
	case <-done:
		return c.title(), nil
	case <-ctx.Done():
		return c.title(), ctx.Err()
	}
}

func ReadsLockedFieldInMethod(ctx context.Context, count func() int) (int, error) {
	c, done := &census{heads: map[string]int{}}, make(chan struct{})
	go func() {
		n := count()
		c.mu.Lock()
		c.heads["north"] = n
		c.mu.Unlock()
		close(done)
	}()
	select {
	case <-done:
		return c.lockedTotal(), nil
	case <-ctx.Done():
		return c.lockedTotal(), ctx.Err()
	}
}
