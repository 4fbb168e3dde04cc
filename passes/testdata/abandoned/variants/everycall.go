package variants

import (
	"context"
	"database/sql"
	"errors"
	"log"
	"time"
)

// Each call that is never told is reported, so that accepting one hides no other.

func RunsTwoQueriesOnBackground(ctx context.Context, db *sql.DB) error {
	done := make(chan error, 1)
	go func() {
		_, first := db.ExecContext(context.Background(), "ANALYZE") // want `never ends and goes on.*abandoned`
		_, second := db.ExecContext(context.TODO(), "VACUUM")       // want `never ends and goes on.*abandoned`
		done <- errors.Join(first, second)
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func PollsForTwoThings(ctx context.Context, isBuilt, isDeployed func() bool) error {
	done := make(chan struct{})
	go func() {
		defer close(done)
		for !isBuilt() { // want `loops without watching.*abandoned`
			time.Sleep(time.Second)
		}
		for !isDeployed() { // want `loops without watching.*abandoned`
			time.Sleep(time.Second)
		}
	}()
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// It does not matter how far down the wait is.

func WaitsTwoCallsDown(ctx context.Context, db *sql.DB) error {
	done := make(chan error, 1)
	go func() { done <- db.PingContext(context.Background()) }() // want `awaitLogged stops waiting.*abandoned`
	return awaitLogged(ctx, done)
}

func awaitLogged(ctx context.Context, done <-chan error) error {
	log.Print("waiting")
	return awaitOutcome(ctx, done)
}

func awaitOutcome(ctx context.Context, done <-chan error) error {
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// The loop is the work that is awaited, and no service that goes on after its start.
func PollsUnderCallersContext(ctx context.Context, isReady func() bool) error {
	ready := make(chan struct{})
	go func() {
		for !isReady() {
			select {
			case <-ctx.Done(): // want `no such limit.*abandoned`
				return
			case <-time.After(time.Second):
			}
		}
		close(ready)
	}()
	select {
	case <-ready:
		return nil
	case <-time.After(time.Minute):
		return errors.New("not ready")
	}
}
