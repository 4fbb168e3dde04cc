package ignoreddone

// The error of a home-made gate in another package is only logged.

import (
	"context"
	"log/slog"

	"example.com/shapes/ignoreddone/lib"
)

func Transcode(ctx context.Context, g *lib.Gate, encode func() error) error {
	if err := g.Enter(ctx); err != nil { // want `goes on without the.*ignoreddone`
		slog.Warn("no encoder", "err", err)
	}
	defer g.Leave()
	return encode()
}

func TranscodeFixed(ctx context.Context, g *lib.Gate, encode func() error) error {
	if err := g.Enter(ctx); err != nil {
		slog.Warn("no encoder", "err", err)
		return err
	}
	defer g.Leave()
	return encode()
}
