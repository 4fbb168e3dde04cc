package wrong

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
	text := <-draft // time is up, yet this can take for ever
	return text, ctx.Err()
}
