package guards

// A helper fills the cache, and leaves out a caller's cancellation.

import (
	"context"
	"net"
	"sync"
)

type hostEntry struct {
	addrs []string
	err   error
}

type HostCache struct {
	Resolver *net.Resolver
	mu       sync.Mutex
	entries  map[string]hostEntry
}

func (c *HostCache) RememberSuccess(name string, addrs []string, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err == nil {
		c.entries[name] = hostEntry{addrs, err}
	}
}

func (c *HostCache) HelperSkipsErrors(ctx context.Context, name string) ([]string, error) {
	c.mu.Lock()
	entry, ok := c.entries[name]
	c.mu.Unlock()
	if ok {
		return entry.addrs, entry.err
	}
	addrs, err := c.Resolver.LookupHost(ctx, name)
	c.RememberSuccess(name, addrs, err)
	return addrs, err
}

func (c *HostCache) RememberLasting(name string, addrs []string, err error, lasts func(error) bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if lasts(err) {
		c.entries[name] = hostEntry{addrs, err}
	}
}

func (c *HostCache) HelperSortsErrors(ctx context.Context, name string, lasts func(error) bool) ([]string, error) {
	c.mu.Lock()
	entry, ok := c.entries[name]
	c.mu.Unlock()
	if ok {
		return entry.addrs, entry.err
	}
	addrs, err := c.Resolver.LookupHost(ctx, name)
	c.RememberLasting(name, addrs, err, lasts)
	return addrs, err
}
