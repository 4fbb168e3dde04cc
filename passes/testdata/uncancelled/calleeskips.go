package uncancelled

// A helper in another package skips the cancel on its error path.

import (
	"context"
	"os"
	"time"

	"example.com/shapes/uncancelled/lib"
)

func Stamp(ctx context.Context, f *os.File, write func(context.Context, *os.File)) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	write(ctx, f)
	return lib.CloseThen(f, cancel) // want `not cancelled on this path.*uncancelled`
}

func StampFixed(ctx context.Context, f *os.File, write func(context.Context, *os.File)) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	write(ctx, f)
	return lib.CloseAnd(f, cancel)
}
