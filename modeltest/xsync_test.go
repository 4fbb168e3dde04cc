package modeltest

import (
	"context"
	"io"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
	"golang.org/x/sync/singleflight"
	"golang.org/x/time/rate"

	"github.com/cancellint/cancellint/internal/engine/models"
)

func TestWaitEndsTheGroupsContextEvenOnSuccess(t *testing.T) {
	expectEffect(t, "golang.org/x/sync/errgroup.WithContext", models.GroupContext)
	g, ctx := errgroup.WithContext(t.Context())
	g.Go(ctx.Err)
	check(t, g.Wait())
	if ctx.Err() == nil {
		t.Error("the context is still live")
	}
}

func TestGroupRunsATaskThoughItsContextHasEnded(t *testing.T) {
	expectEffect(t, "golang.org/x/sync/errgroup.Group.Go", models.Spawn)
	g, _ := errgroup.WithContext(endedContext(t))
	g.Go(func() error { return io.EOF })
	if err := g.Wait(); err != io.EOF {
		t.Errorf("Wait returned %v, want the task's error", err)
	}
}

func TestFailedAcquireHoldsNothing(t *testing.T) {
	const name = "golang.org/x/sync/semaphore.Weighted.Acquire"
	expectEffect(t, name, models.Acquire)
	sem := semaphore.NewWeighted(1)
	expectFailure(t, name, sem.Acquire(endedContext(t), 1), context.Canceled)
	if !sem.TryAcquire(1) {
		t.Error("the permit is gone")
	}
}

func TestFlightSharesItsLeadersError(t *testing.T) {
	expectEffect(t, "golang.org/x/sync/singleflight.Group.DoChan", models.SpawnOne)
	var g singleflight.Group
	ctx, cancel := context.WithCancel(t.Context())
	// Nobody reads the leader's channel, which must not hold up the follower.
	g.DoChan("key", func() (any, error) { <-ctx.Done(); return nil, ctx.Err() })
	follower := g.DoChan("key", func() (any, error) { return "its own", nil })
	cancel()
	if got := <-follower; got.Err != context.Canceled {
		t.Errorf("the follower got %+v, want the leader's cancellation", got)
	}
}

func TestLimiterPausesUntilItsContextEnds(t *testing.T) {
	const name = "golang.org/x/time/rate.Limiter.Wait"
	expectEffect(t, name, models.Pace)
	synctest.Test(t, func(t *testing.T) {
		limiter := rate.NewLimiter(rate.Every(time.Hour), 1)
		ctx, cancel := context.WithCancel(t.Context())
		check(t, limiter.Wait(ctx))
		second := make(chan error, 1)
		go func() { second <- limiter.Wait(ctx) }()
		synctest.Wait()
		if len(second) > 0 {
			t.Error("Wait returned with no token to be had")
		}
		cancel()
		expectFailure(t, name, <-second, context.Canceled)
	})
}
