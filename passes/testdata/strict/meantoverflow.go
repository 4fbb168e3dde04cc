package strict

// Work that is meant to run outside a limit.

import (
	"context"
	"time"

	"golang.org/x/sync/semaphore"
)

type Cataloguer struct{ queue chan func(context.Context) }

func (x *Cataloguer) AddOrDoInTime(ctx context.Context, job func(context.Context)) {
	select {
	case x.queue <- job:
	default:
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		job(ctx) // want `^note.*is full.*earlyrelease`
	}
}

func (x *Cataloguer) AddOrDo(ctx context.Context, job func(context.Context)) {
	select {
	case x.queue <- job:
	default:
		job(ctx) // want `^warning.*is full.*earlyrelease`
	}
}

func FirstReplica(replicas []string, ask func(string) error) error {
	answers := make(chan error, len(replicas))
	for _, replica := range replicas {
		go func() { answers <- ask(replica) }()
	}
	select {
	case err := <-answers:
		return err
	case <-time.After(time.Second):
		return context.DeadlineExceeded
	}
}

func EveryReplica(ctx context.Context, replicas []string, ask func(string) error) error {
	answers := make(chan error, len(replicas))
	for _, replica := range replicas {
		go func() { answers <- ask(replica) }()
	}
	for range replicas {
		select {
		case <-answers:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func AskFirst(sem *semaphore.Weighted, replicas []string, ask func(string) error) error {
	if !sem.TryAcquire(1) {
		return nil
	}
	defer sem.Release(1) // want `^note.*while the work still runs.*earlyrelease`
	return FirstReplica(replicas, ask)
}

func AskEvery(ctx context.Context, sem *semaphore.Weighted, replicas []string, ask func(string) error) error {
	if !sem.TryAcquire(1) {
		return nil
	}
	defer sem.Release(1) // want `^warning.*while the work still runs.*earlyrelease`
	return EveryReplica(ctx, replicas, ask)
}
