package falsesuccess

// The child expired, but the parent's Err, still nil, is returned.

import (
	"context"
	"time"
)

func Confirm(ctx context.Context, acks <-chan string) (string, error) {
	wait, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	select {
	case id := <-acks:
		return id, nil
	case <-wait.Done():
		return "", ctx.Err() // want `may still be live.*falsesuccess`
	}
}

func ConfirmFixed(ctx context.Context, acks <-chan string) (string, error) {
	wait, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	select {
	case id := <-acks:
		return id, nil
	case <-wait.Done():
		return "", wait.Err()
	}
}
