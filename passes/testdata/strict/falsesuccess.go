package strict

import (
	"context"
	"time"
)

// A function that sets its own limit may be a long poll.
func OwnLimit(parent context.Context, in <-chan string) (string, error) {
	ctx, cancel := context.WithTimeout(parent, time.Minute)
	defer cancel()
	select {
	case text := <-in:
		return text, nil
	case <-ctx.Done():
		return "", nil // want `empty result.*falsesuccess`
	}
}
