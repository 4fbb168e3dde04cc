package strict

// Every caller of these functions passes a context that cannot end.

import (
	"context"
	"database/sql"
	"time"

	"golang.org/x/sync/semaphore"
)

func OnBackground(db *sql.DB, names []string, step func(context.Context) error, work func()) {
	ctx := context.Background()
	pingBlindly(ctx, db)
	pollSlowly(ctx, func() bool { return db == nil })
	visitAll(ctx, names, func(string) { work() })
	timeFromScratch(ctx, step)
	withoutPermit(ctx, semaphore.NewWeighted(1), work)
	pollSlowly(ctx, func() bool { return db != nil })
	withoutPermit(ctx, semaphore.NewWeighted(2), work)
}

func pingBlindly(ctx context.Context, db *sql.DB) error {
	return db.Ping() // want `not given ctx.*uninterruptible`
}

func pollSlowly(ctx context.Context, ready func() bool) {
	for ctx.Err() == nil && !ready() {
		time.Sleep(time.Minute) // want `pauses this loop.*uninterruptible`
	}
}

func visitAll(ctx context.Context, names []string, visit func(string)) error {
	for _, name := range names {
		if ctx.Err() != nil {
			return nil // want `falsesuccess`
		}
		visit(name)
	}
	return nil
}

func timeFromScratch(ctx context.Context, step func(context.Context) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	stage, cancel := context.WithTimeout(context.Background(), time.Minute) // want `freshbudget`
	defer cancel()
	return step(stage)
}

func withoutPermit(ctx context.Context, sem *semaphore.Weighted, work func()) {
	sem.Acquire(ctx, 1) // want `ignoreddone`
	defer sem.Release(1)
	work()
}
