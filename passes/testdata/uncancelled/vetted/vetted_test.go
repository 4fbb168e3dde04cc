package vetted

import (
	"context"
	"testing"
	"time"
)

func TestSkips(t *testing.T) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	if testing.Short() {
		return // want `^warning.*not cancelled.*uncancelled`
	}
	if ctx.Err() != nil {
		t.Fatal("early")
		return
	}
	cancel()
}

func check(tb testing.TB) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second) // go vet is wrong: the return cannot be reached
	if _, limited := ctx.Deadline(); !limited {
		tb.Fatal("no limit")
		return
	}
	cancel()
}
