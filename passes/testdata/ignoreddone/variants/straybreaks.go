package variants

// A bare break spins, though other cases count their failures or can leave the loop.

import (
	"context"
	"time"
)

func CountsFailuresElsewhere(ctx context.Context, limit int, ping func() error) {
	tick := time.NewTicker(time.Second)
	defer tick.Stop()
	failures := 0
	for {
		select {
		case <-ctx.Done(): // want `spins.*ignoreddone`
			break
		case <-tick.C:
			if ping() == nil {
				failures = 0
				continue
			}
			if failures++; failures < limit {
				continue
			}
			return
		}
	}
}

type Applier struct {
	entries chan string
	stopped chan struct{}
	latest  int
}

func (a *Applier) Stop() { close(a.stopped) }

func (a *Applier) LeavesOnlyOnFailure(clock func() int, apply func(string) error) {
	for {
		if now := clock(); now > a.latest {
			a.latest = now
		}
		select {
		case entry := <-a.entries:
			if apply(entry) != nil {
				return
			}
		case <-a.stopped: // want `ignoreddone`
			break
		}
	}
}
