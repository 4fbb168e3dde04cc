package lib

import (
	"context"
	"net"
)

type Tunnel struct {
	stop   context.CancelFunc
	routes []string
}

func NewTunnel(parent context.Context, ping func(context.Context)) *Tunnel {
	ctx, stop := context.WithCancel(parent)
	go ping(ctx)
	return &Tunnel{stop: stop}
}

func (t *Tunnel) Route(cidr string) error {
	_, _, err := net.ParseCIDR(cidr)
	if err == nil {
		t.routes = append(t.routes, cidr)
	}
	return err
}

func (t *Tunnel) Close() { t.stop() }
