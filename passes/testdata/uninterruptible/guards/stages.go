package guards

// No deadline of the function covers the pause or the helper.

import (
	"context"
	"database/sql"
	"log/slog"
	"time"
)

func OwnContextHasNoTimeout(up func(context.Context) bool) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	for !up(ctx) {
		time.Sleep(time.Minute)
	}
}

func touch(db *sql.DB) error {
	_, err := db.Exec("UPDATE jobs SET seen = now()")
	return err
}

func HelperUnderNoDeadline(ctx context.Context, db *sql.DB) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if err := touch(db); err != nil {
		return err
	}
	return db.PingContext(ctx)
}

func HelperBeforeTheDeadline(ctx context.Context, db *sql.DB) error {
	if err := touch(db); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return db.PingContext(ctx)
}

func DeadlineIsForSomethingElse(ctx context.Context, db *sql.DB) error {
	last, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	if err := touch(db); err != nil {
		return err
	}
	return db.PingContext(last)
}

func TimeoutOfOnePass(up func(context.Context) bool) {
	for ok := false; !ok; {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		if ok = up(ctx); !ok {
			time.Sleep(time.Minute)
		}
		cancel()
	}
}

func HelperIsDeferred(ctx context.Context, db *sql.DB) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	defer touch(db)
	return db.PingContext(ctx)
}

var loggerOf = func(context.Context) *slog.Logger { return slog.Default() }

// Taking a logger out of a context is not working under it.
func TimeoutIsOnlyForTheLogger(connect func(context.Context), ready func() bool) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	connect(ctx)
	for !ready() {
		loggerOf(ctx).Info("waiting")
		time.Sleep(time.Minute)
	}
}

func note(ctx context.Context, text string) { loggerOf(ctx).Info(text) }

func TimeoutIsOnlyForALoggingHelper(connect func(context.Context), ready func() bool) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	connect(ctx)
	note(ctx, "connected")
	for !ready() {
		note(ctx, "waiting")
		time.Sleep(time.Minute)
	}
}
