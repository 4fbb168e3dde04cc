package sharedcancel

// The first caller's context governs a singleflight call that others join.

import (
	"context"
	"net"

	"golang.org/x/sync/singleflight"
)

var lookups singleflight.Group

func Lookup(ctx context.Context, host string) (any, error) {
	v, err, _ := lookups.Do(host, func() (any, error) {
		return net.DefaultResolver.LookupHost(ctx, host) // want `shared call.*sharedcancel`
	})
	return v, err
}

var lookupsFixed singleflight.Group

func LookupFixed(ctx context.Context, host string) (any, error) {
	v, err, _ := lookupsFixed.Do(host, func() (any, error) {
		return net.DefaultResolver.LookupHost(context.WithoutCancel(ctx), host)
	})
	return v, err
}
