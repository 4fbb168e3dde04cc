package variants

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

func EachStageIsAFinding(ctx context.Context, reserve, pay func(context.Context) error) error {
	first, cancel := context.WithTimeout(context.Background(), time.Second) // want `context.Background.*freshbudget`
	defer cancel()
	if err := reserve(first); err != nil {
		return err
	}
	second, cancel := context.WithTimeout(context.Background(), time.Second) // want `context.Background.*freshbudget`
	defer cancel()
	return pay(second)
}

func EachQueueIsAFinding(tenant, global chan struct{}, limit time.Duration, job func(context.Context) error) error {
	tenant <- struct{}{} // want `wait for a turn.*freshbudget`
	defer func() { <-tenant }()
	global <- struct{}{} // want `wait for a turn.*freshbudget`
	defer func() { <-global }()
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	return job(ctx)
}

func stamp(db *sql.DB) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	_, err := db.ExecContext(ctx, "INSERT INTO stamps DEFAULT VALUES")
	return err
}

func stampBoth(a, b *sql.DB) error { return errors.Join(stamp(a), stamp(b)) }

func StampsAlone(a, b *sql.DB) error { return stampBoth(a, b) }

func TimeoutIsTwoCallsDown(ctx context.Context, a, b *sql.DB) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	if err := stampBoth(a, b); err != nil { // want `context.Background.*freshbudget`
		return err
	}
	return a.PingContext(ctx)
}
