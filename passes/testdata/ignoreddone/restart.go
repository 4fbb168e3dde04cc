package ignoreddone

// A loop recognises the cancellation in a call's error, and goes round again.

import (
	"context"
	"errors"
	"log"
	"time"
)

type Follower interface {
	Follow(context.Context) error
}

func KeepFollowing(ctx context.Context, f Follower) {
	for {
		if err := f.Follow(ctx); err != context.Canceled { // want `finds context.Canceled and calls f.Follow again.*ignoreddone`
			log.Print(err)
			select {
			case <-ctx.Done():
				return
			case <-time.After(time.Second):
			}
		}
	}
}

func FollowQuietly(ctx context.Context, f Follower) error {
	for {
		err := f.Follow(ctx)
		if errors.Is(err, context.Canceled) { // want `again, for ever.*ignoreddone`
			continue
		}
		if err != nil {
			return err
		}
	}
}

func FollowUntilCancelled(ctx context.Context, f Follower) error {
	for {
		if err := f.Follow(ctx); err != nil {
			if errors.Is(err, context.Canceled) {
				return nil
			}
			return err
		}
	}
}

func FollowPastInnerCancels(ctx context.Context, f Follower) error {
	for ctx.Err() == nil {
		if errors.Is(f.Follow(ctx), context.Canceled) {
			log.Print("interrupted")
		}
	}
	return ctx.Err()
}

func FollowWhileWanted(ctx context.Context, f Follower, wanted func() bool) {
	for wanted() {
		if errors.Is(f.Follow(ctx), context.Canceled) {
			log.Print("interrupted")
		}
	}
}

func FollowEachTerm(term func() context.Context, f Follower) error {
	for {
		if err := f.Follow(term()); !errors.Is(err, context.Canceled) {
			return err
		}
	}
}
