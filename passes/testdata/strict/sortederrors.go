package strict

import (
	"context"
	"errors"
	"time"
)

var errElecting = errors.New("no leader yet")

type Quorum struct {
	Leader   string
	proposed chan struct{}
}

func (q *Quorum) Propose(ctx context.Context) error {
	if q.Leader == "" {
		return errElecting
	}
	select {
	case q.proposed <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Only errors of some kind are tried again, so the pause is most likely the last.
func ProposesWhileElecting(ctx context.Context, q *Quorum, passing func(error) bool) error {
	for {
		err := q.Propose(ctx)
		if err == nil || !passing(err) {
			return err
		}
		time.Sleep(time.Second) // want `pauses this loop.*uninterruptible`
	}
}
