package overruns

import (
	"context"
	"testing"
	"time"
)

// A method serves tests if its receiver keeps one.

type Cluster struct {
	t       *testing.T
	healthy func() bool
}

func (c *Cluster) AwaitHealthy(ctx context.Context) error {
	for !c.healthy() {
		if err := ctx.Err(); err != nil {
			return err
		}
		time.Sleep(10 * time.Second) // want `pauses this loop.*uninterruptible`
	}
	return nil
}
