package guards

import (
	"context"
	"errors"
	"sync/atomic"
	"time"
)

var ErrEndOfListing = errors.New("end of listing")

type Listing struct {
	Fetch func() error
	names chan string
}

func (l *Listing) next() (string, error) {
	if err := l.Fetch(); err != nil {
		return "", err
	}
	select {
	case name := <-l.names:
		return name, nil
	default:
		return "", nil
	}
}

func LeavesOnEveryError(l *Listing, want string) (bool, error) {
	for {
		name, err := l.next()
		if err != nil && err != ErrEndOfListing {
			return false, err
		}
		if err == ErrEndOfListing {
			return false, nil
		}
		if name == want {
			return true, nil
		}
	}
}

type Damper struct {
	strikes atomic.Int64
	closed  chan struct{}
}

func (d *Damper) Again() bool {
	if d.strikes.Add(1) <= 3 {
		return true
	}
	select {
	case <-time.After(time.Second):
		return true
	case <-d.closed:
		return false
	}
}

func RetriesThroughClosableDamper(ctx context.Context, d *Damper, flush func(context.Context) error) {
	for {
		err := flush(ctx)
		if err == nil || errors.Is(err, context.Canceled) || !d.Again() {
			return
		}
	}
}

func resolveOnce(ctx context.Context, lookup func(context.Context) error, failures, most int) (int, bool) {
	if ctx.Err() != nil || lookup(ctx) == nil {
		return failures, true
	}
	failures++
	return failures, failures == most
}

func HelperCountsTheFailures(ctx context.Context, lookup func(context.Context) error, most int) (failures int) {
	for over := false; !over; {
		failures, over = resolveOnce(ctx, lookup, failures, most)
	}
	return failures
}
