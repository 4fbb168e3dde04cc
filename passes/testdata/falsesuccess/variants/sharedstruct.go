package variants

import (
	"context"
	"time"
)

type Quote struct{ Cents int64 }

// A deferred function reads the result, so it lives in memory. Only the other case fills it.
func AwaitsObservedQuote(ctx context.Context, quotes <-chan Quote, refused <-chan error, observe func(Quote)) (q Quote, err error) {
	defer func() { observe(q) }()
	select {
	case q = <-quotes:
	case err = <-refused:
	case <-time.After(time.Second):
	}
	return // want `with an empty result.*falsesuccess`
}
