package earlyrelease

// The wait that can leave on expiry is in a generic callee in another package.

import (
	"context"

	"example.com/shapes/earlyrelease/lib"
)

func Hash(ctx context.Context, l *lib.Limiter, derive func() []byte) ([]byte, error) {
	free, err := l.Take(ctx)
	if err != nil {
		return nil, err
	}
	defer free() // want `given back when.*earlyrelease`
	return lib.Race(ctx, derive)
}

func HashFixed(ctx context.Context, l *lib.Limiter, derive func() []byte) ([]byte, error) {
	free, err := l.Take(ctx)
	if err != nil {
		return nil, err
	}
	return lib.Race(ctx, func() []byte { defer free(); return derive() })
}
