package sharedcancel

// The Once lives no longer than the call whose context it uses.

import (
	"context"
	"sync"
)

func Check(ctx context.Context, rows []string, connect func(context.Context) error) error {
	ready := sync.OnceValue(func() error { return connect(ctx) })
	for _, row := range rows {
		if row == "" {
			continue
		}
		if err := ready(); err != nil {
			return err
		}
	}
	return nil
}
