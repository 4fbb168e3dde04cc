package overruns

// A function whose first parameter can fail a test serves tests.

import (
	"context"
	"time"
)

type TestingT interface {
	Errorf(format string, args ...any)
	FailNow()
}

func Eventually(t TestingT, ctx context.Context, holds func() bool) {
	for !holds() {
		if ctx.Err() != nil {
			t.FailNow()
			return
		}
		time.Sleep(10 * time.Second) // want `pauses this loop.*uninterruptible`
	}
}
