package ignoreddone

// A non-blocking check of Done has an empty body before the work.

import (
	"context"
	"os"
)

func Purge(ctx context.Context, paths []string) error {
	for _, p := range paths {
		select {
		case <-ctx.Done(): // want `goes on into the work.*ignoreddone`
		default:
		}
		if err := os.Remove(p); err != nil {
			return err
		}
	}
	return nil
}

func PurgeFixed(ctx context.Context, paths []string) error {
	for _, p := range paths {
		select {
		case <-ctx.Done():
			return ctx.Err()
		default:
		}
		if err := os.Remove(p); err != nil {
			return err
		}
	}
	return nil
}
