package uncancelled

// A method that only configures the owner does not take over its cancel function.

import (
	"context"

	"example.com/shapes/uncancelled/lib"
)

func ConnectSite(ctx context.Context, cidr string, ping func(context.Context)) (*lib.Tunnel, error) {
	t := lib.NewTunnel(ctx, ping)
	if err := t.Route(cidr); err != nil {
		return nil, err // want `not cancelled on this path.*uncancelled`
	}
	return t, nil
}

func ConnectSiteFixed(ctx context.Context, cidr string, ping func(context.Context)) (*lib.Tunnel, error) {
	t := lib.NewTunnel(ctx, ping)
	if err := t.Route(cidr); err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}
