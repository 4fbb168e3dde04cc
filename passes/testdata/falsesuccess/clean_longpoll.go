package falsesuccess

// An empty answer is the normal end of a long poll.

import (
	"context"
	"time"
)

func Updates(ctx context.Context, news <-chan []string, hold time.Duration) ([]string, error) {
	select {
	case batch := <-news:
		return batch, nil
	case <-time.After(hold):
		return nil, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
