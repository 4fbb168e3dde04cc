package variants

// A duration or a context comes from the callers, or from a field.

import (
	"context"
	"database/sql"
	"time"
)

func pollAt(ctx context.Context, interval time.Duration, ready func() bool) error {
	for ctx.Err() == nil && !ready() {
		time.Sleep(interval) // want `pauses this loop.*uninterruptible`
	}
	return ctx.Err()
}

func PollsQuickly(ctx context.Context, ready func() bool) error {
	return pollAt(ctx, 10*time.Millisecond, ready)
}

func PollsSlowly(ctx context.Context, ready func() bool) error {
	return pollAt(ctx, time.Minute, ready)
}

// Other packages can pass any interval.
func PollEvery(ctx context.Context, interval time.Duration, ready func() bool) error {
	for ctx.Err() == nil && !ready() {
		time.Sleep(interval) // want `pauses this loop.*uninterruptible`
	}
	return ctx.Err()
}

func PollsByDefault(ctx context.Context, ready func() bool) error {
	return PollEvery(ctx, 10*time.Millisecond, ready)
}

func pingUnderTimeout(ctx context.Context, db *sql.DB) error {
	return db.Ping() // want `not given ctx.*uninterruptible`
}

func CallerSetsATimeout(db *sql.DB) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	return pingUnderTimeout(ctx, db)
}

func pingUntilStopped(ctx context.Context, db *sql.DB) error {
	return db.Ping() // want `not given ctx.*uninterruptible`
}

func CallerHandsOutCancel(db *sql.DB, onStop func(func())) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	onStop(cancel)
	return pingUntilStopped(ctx, db)
}

func pingFromTable(ctx context.Context, db *sql.DB) error {
	return db.Ping() // want `not given ctx.*uninterruptible`
}

func OneCallIsInSight(db *sql.DB) error { return pingFromTable(context.Background(), db) }

func OthersAreNot() func(context.Context, *sql.DB) error { return pingFromTable }

// Other packages can put any context in the field.
type Prober struct{ Root context.Context }

func NewProber() *Prober { return &Prober{Root: context.Background()} }

func (p *Prober) Await(up func() bool) error {
	for !up() {
		if err := p.Root.Err(); err != nil {
			return err
		}
		time.Sleep(time.Minute) // want `pauses this loop.*uninterruptible`
	}
	return nil
}

func pingAfterCheck(ctx context.Context, db *sql.DB) error {
	return db.Ping() // want `not given ctx.*uninterruptible`
}

func CallerCancelsOnACondition(db *sql.DB, draining bool) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	if draining {
		cancel()
	}
	return pingAfterCheck(ctx, db)
}

func pingInBackground(ctx context.Context, db *sql.DB) error {
	return db.Ping() // want `not given ctx.*uninterruptible`
}

// The deferred cancel is what stops the goroutine.
func CallerStartsATask(db *sql.DB, quit <-chan struct{}) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	go pingInBackground(ctx, db)
	<-quit
}

var Healthy func(context.Context) bool

func isHealthy(ctx context.Context) bool { return Healthy(ctx) }

// A function in a variable that gives no pointer may work under its context.
func WorksThroughAVariable() bool {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	for range 10 {
		if isHealthy(ctx) {
			return true
		}
		time.Sleep(10 * time.Second) // want `pauses this loop.*uninterruptible`
	}
	return false
}
