package uninterruptible

// The function sets its own deadline, and then sleeps through it.

import (
	"context"
	"time"
)

func AwaitLeader(elected func(context.Context) (bool, error)) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	for {
		if ok, err := elected(ctx); ok || err != nil {
			return err
		}
		time.Sleep(20 * time.Second) // want `pauses this loop.*uninterruptible`
	}
}

func AwaitLeaderFixed(elected func(context.Context) (bool, error)) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	for {
		if ok, err := elected(ctx); ok || err != nil {
			return err
		}
		select {
		case <-time.After(20 * time.Second):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
