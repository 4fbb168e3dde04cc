package ignoreddone

// The return leaves only a helper, which also does the loop's work.

import (
	"context"
	"io"
)

func routePacket(ctx context.Context, packets <-chan []byte, w io.Writer) {
	select {
	case <-ctx.Done():
		return
	case p := <-packets:
		w.Write(p)
	}
}

func RoutePackets(ctx context.Context, packets <-chan []byte, w io.Writer) {
	for {
		routePacket(ctx, packets, w) // want `comes straight back.*ignoreddone`
	}
}

func RoutePacketsFixed(ctx context.Context, packets <-chan []byte, w io.Writer) {
	for ctx.Err() == nil {
		routePacket(ctx, packets, w)
	}
}
