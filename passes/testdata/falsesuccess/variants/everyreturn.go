package variants

// Each return is a site of its own, so accepting or repairing one does not hide the others.

import (
	"context"
	"time"
)

func TwoWaysToStopShort(ctx context.Context, names []string, quiet bool, put func(string)) error {
	for _, name := range names {
		if ctx.Err() != nil {
			if quiet {
				return nil // want `work left undone.*falsesuccess`
			}
			println("stopping")
			return nil // want `work left undone.*falsesuccess`
		}
		put(name)
	}
	return nil
}

func TwoWaysToAskTheWrongOne(ctx context.Context, ready <-chan int, strict bool) (int, error) {
	select {
	case n := <-ready:
		return n, nil
	case <-time.After(time.Second):
		if strict {
			return 0, ctx.Err() // want `may still be live.*falsesuccess`
		}
		return -1, ctx.Err() // want `may still be live.*falsesuccess`
	}
}
