package variants

import (
	"context"
	"time"
)

// A helper with one call is also used as a value, and so has callers of other kinds.

func pollRegistry(ctx context.Context, listed func() bool) {
	for !listed() && ctx.Err() == nil {
		time.Sleep(time.Minute) // want `pauses this loop.*uninterruptible`
	}
}

func PollsRegistryAtStart(listed func() bool) { pollRegistry(context.Background(), listed) }

func RegistryPoller() func(context.Context, func() bool) { return pollRegistry }
