package ignoreddone

// The permits that were had are listed, and those on the list are given back.

import (
	"context"

	"golang.org/x/sync/semaphore"
)

func CopyAcrossLanes(ctx context.Context, lanes []chan struct{}, transfer func() error) error {
	var taken []chan struct{}
	defer func() {
		for _, lane := range taken {
			<-lane
		}
	}()
	for _, lane := range lanes {
		select {
		case lane <- struct{}{}:
			taken = append(taken, lane)
		case <-ctx.Done():
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return transfer()
}

func CopyAcrossQuotas(ctx context.Context, quotas []*semaphore.Weighted, transfer func() error) error {
	var taken []*semaphore.Weighted
	defer func() {
		for _, quota := range taken {
			quota.Release(1)
		}
	}()
	for _, quota := range quotas {
		if quota.Acquire(ctx, 1) == nil {
			taken = append(taken, quota)
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return transfer()
}

func CopyAndListEveryLane(ctx context.Context, lanes []chan struct{}, transfer func() error) error {
	var taken []chan struct{}
	defer func() {
		for _, lane := range taken {
			<-lane
		}
	}()
	for _, lane := range lanes {
		select {
		case lane <- struct{}{}:
		case <-ctx.Done(): // want `gives it back all the same.*ignoreddone`
		}
		taken = append(taken, lane)
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return transfer()
}

func CopyAndFreeEveryLane(ctx context.Context, lanes []chan struct{}, transfer func(int) error) error {
	var taken []chan struct{}
	defer func() {
		for _, lane := range lanes {
			<-lane
		}
	}()
	for _, lane := range lanes {
		select {
		case lane <- struct{}{}:
			taken = append(taken, lane)
		case <-ctx.Done(): // want `gives it back all the same.*ignoreddone`
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return transfer(len(taken))
}
