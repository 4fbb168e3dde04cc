package strict

import (
	"context"
	"time"
)

// An attempt with a timeout of its own may spend that time waiting.
func LongPoll(ctx context.Context, poll func(context.Context) error) {
	for ctx.Err() == nil {
		try, cancel := context.WithTimeout(ctx, time.Minute)
		err := poll(try) // want `tried again at once.*hotretry`
		cancel()
		if err == nil {
			return
		}
	}
}
