package variants

// A helper puts one caller's error in the cache.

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

func (c *HostCache) Remember(name string, addrs []string, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.entries == nil {
		c.entries = map[string]hostEntry{}
	}
	c.entries[name] = hostEntry{addrs, err}
}

func (c *HostCache) Lookup(ctx context.Context, name string) ([]string, error) {
	c.mu.Lock()
	entry, ok := c.entries[name]
	c.mu.Unlock()
	if ok {
		return entry.addrs, entry.err
	}
	addrs, err := c.Resolver.LookupHost(ctx, name)
	c.Remember(name, addrs, err) // want `cached here.*sharedcancel`
	return addrs, err
}

// The defect lies wholly in Lookup.
func (c *HostCache) LookupLocal(ctx context.Context, name string) ([]string, error) {
	return c.Lookup(ctx, name+".local")
}

func (c *HostCache) Resolve(ctx context.Context, name string) ([]string, error) {
	c.mu.Lock()
	entry, ok := c.entries[name]
	c.mu.Unlock()
	if ok {
		return entry.addrs, entry.err
	}
	addrs, err := c.Resolver.LookupHost(ctx, name)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries[name] = hostEntry{addrs, err} // want `cached here.*sharedcancel`
	return addrs, err
}

// The defect lies wholly in Resolve.
func (c *HostCache) ResolveLocal(ctx context.Context, name string) ([]string, error) {
	return c.Resolve(ctx, name+".local")
}
