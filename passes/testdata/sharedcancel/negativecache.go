package sharedcancel

// A cache of failures also keeps one caller's cancellation.

import (
	"context"
	"net"
	"sync"
)

type resolved struct {
	addrs []string
	err   error
}

type Hosts struct {
	Resolver *net.Resolver
	known    sync.Map
}

func (h *Hosts) Lookup(ctx context.Context, name string) ([]string, error) {
	if v, ok := h.known.Load(name); ok {
		return v.(resolved).addrs, v.(resolved).err
	}
	addrs, err := h.Resolver.LookupHost(ctx, name)
	h.known.Store(name, resolved{addrs, err}) // want `cached here.*sharedcancel`
	return addrs, err
}

func (h *Hosts) LookupFixed(ctx context.Context, name string) ([]string, error) {
	if v, ok := h.known.Load(name); ok {
		return v.(resolved).addrs, v.(resolved).err
	}
	addrs, err := h.Resolver.LookupHost(ctx, name)
	if ctx.Err() == nil {
		h.known.Store(name, resolved{addrs, err})
	}
	return addrs, err
}
