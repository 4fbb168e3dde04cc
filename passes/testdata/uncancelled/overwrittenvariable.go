package uncancelled

// A second making takes the variable of the first. That is one defect, however many returns follow.

import (
	"context"
	"time"
)

func Export(ctx context.Context, limit time.Duration, steps ...func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	if limit > 0 {
		ctx, cancel = context.WithTimeout(ctx, limit) // want `cancel is replaced before it is called.*uncancelled`
	}
	defer cancel()
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return err
		}
	}
	return nil
}

func ExportKeepingBoth(ctx context.Context, limit time.Duration, step func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	outer := cancel
	ctx, cancel = context.WithTimeout(ctx, limit)
	defer outer()
	defer cancel()
	return step(ctx)
}
