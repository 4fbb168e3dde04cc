package intests

// What a test leaks ends with its process.

import (
	"context"
	"database/sql"
	"os"
	"testing"
	"time"
)

func TestLostCancel(t *testing.T) {
	ctx, _ := context.WithTimeout(t.Context(), time.Second) // want `discarded.*uncancelled`
	t.Log(ctx.Deadline())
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
