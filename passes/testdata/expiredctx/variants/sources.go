package variants

import (
	"context"
	"database/sql"
	"net/http"
	"testing"

	"golang.org/x/sync/semaphore"
)

func DeferredCancelBeforeCleanup(t *testing.T, db *sql.DB) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	t.Cleanup(func() {
		if _, err := db.ExecContext(ctx, "DROP TABLE fixture"); err != nil { // want `already ended.*expiredctx`
			t.Error(err)
		}
	})
}

func BoundToARequest(ctx context.Context, req *http.Request) error {
	<-ctx.Done()
	_, err := http.DefaultClient.Do(req.WithContext(ctx)) // want `already ended.*expiredctx`
	return err
}

func DrainsASemaphore(ctx context.Context, sem *semaphore.Weighted) error {
	<-ctx.Done()
	return sem.Acquire(ctx, 8) // want `already ended.*expiredctx`
}

func enqueue(ctx context.Context, out chan<- string, text string) error {
	select {
	case out <- text:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func CalleeFails(ctx context.Context, out chan<- string) error {
	<-ctx.Done()
	return enqueue(ctx, out, "bye") // want `already ended.*expiredctx`
}
