package freshbudget

// Cleanup has its own budget because the caller's context may have ended.

import (
	"context"
	"errors"
	"time"
)

func Apply(ctx context.Context, change, undo func(context.Context) error) error {
	err := change(ctx)
	if err == nil {
		return nil
	}
	grace, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	return errors.Join(err, undo(grace))
}
