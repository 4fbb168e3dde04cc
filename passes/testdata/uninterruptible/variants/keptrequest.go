package variants

// The context is that of a request in a field, and each pass checks a child of it.

import (
	"context"
	"net/http"
	"time"
)

type Exchange struct {
	request *http.Request
	limit   time.Duration
}

func (e *Exchange) RetriesKeptRequest(send func(*http.Request) bool) error {
	for range 5 {
		ctx, cancel := context.WithTimeout(e.request.Context(), e.limit)
		sent := send(e.request.Clone(ctx))
		if err := ctx.Err(); err != nil || sent {
			cancel()
			return err
		}
		cancel()
		time.Sleep(time.Minute) // want `pauses this loop.*uninterruptible`
	}
	return nil
}
