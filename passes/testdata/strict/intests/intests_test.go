package intests

// What a test leaks ends with its process.

import (
	"context"
	"database/sql"
	"os"
	"testing"
	"time"

	"golang.org/x/sync/semaphore"
)

func TestLostCancel(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	if testing.Short() {
		return // want `not cancelled.*uncancelled`
	}
	t.Log(ctx.Deadline())
	cancel()
}

func TestStuckSend(t *testing.T) {
	result := make(chan error)
	go func() { result <- os.Chdir("..") }() // want `receiver has left.*stucksend`
	select {
	case <-result:
	case <-time.After(time.Second):
		t.Error("timed out")
	}
}

func TestCancelledOnPurpose(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if new(sql.DB).PingContext(ctx) == nil { // want `already ended.*expiredctx`
		t.Error("no error")
	}
}

func closeAtEnd(t *testing.T, c interface{ Close(context.Context) error }) {
	t.Cleanup(func() { c.Close(t.Context()) }) // want `already ended.*expiredctx`
}

func releasesWhatItLacks(ctx context.Context, sem *semaphore.Weighted, job func()) {
	_ = sem.Acquire(ctx, 1) // want `goes on without.*ignoreddone`
	defer sem.Release(1)
	job()
}
