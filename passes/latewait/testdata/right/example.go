package right

import (
	"context"
	"time"
)

// Answer waits a second for the full answer, then settles for a draft.
func Answer(ctx context.Context, full, draft <-chan string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	select {
	case text := <-full:
		return text, nil
	case <-ctx.Done():
	}
	select {
	case text := <-draft:
		return text, ctx.Err()
	case <-time.After(100 * time.Millisecond): // a limit of its own
		return "", ctx.Err()
	}
}
