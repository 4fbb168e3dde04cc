package programs

import (
	"context"
	"database/sql"
	"time"

	retry "github.com/avast/retry-go/v4"
	backoff4 "github.com/cenkalti/backoff/v4"
	backoff5 "github.com/cenkalti/backoff/v5"
)

func BackOffBlindly(ctx context.Context, db *sql.DB) error {
	ping := func() error { return db.PingContext(ctx) }
	return backoff4.Retry(ping, backoff4.NewExponentialBackOff()) // want `backoff4.Retry is not given ctx.*uninterruptible`
}

func BackOffUnderContext(ctx context.Context, db *sql.DB) error {
	policy := backoff4.WithContext(backoff4.NewExponentialBackOff(), ctx)
	return backoff4.Retry(func() error { return db.PingContext(ctx) }, backoff4.WithMaxRetries(policy, 10))
}

func BackOffTwice(ctx context.Context, db *sql.DB) error {
	return backoff4.Retry(func() error { return db.PingContext(ctx) }, backoff4.WithMaxRetries(backoff4.NewExponentialBackOff(), 2))
}

func BackOffUntilEnded(ctx context.Context, db *sql.DB) error {
	return backoff4.Retry(func() error {
		if err := ctx.Err(); err != nil {
			return backoff4.Permanent(err)
		}
		return db.PingContext(ctx)
	}, backoff4.NewExponentialBackOff())
}

func BackOffWithTimeout(ctx context.Context, db *sql.DB) (sql.Result, error) {
	limited, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	return backoff5.Retry(limited, func() (sql.Result, error) { return db.ExecContext(ctx, "VACUUM") })
}

func RetryBlindly(ctx context.Context, db *sql.DB) error {
	return retry.Do(func() error { return db.PingContext(ctx) }, retry.Delay(time.Second)) // want `retry.Do is not given ctx.*uninterruptible`
}

func RetryUnderContext(ctx context.Context, db *sql.DB) error {
	options := []retry.Option{retry.Delay(time.Second), retry.Context(ctx)}
	return retry.Do(func() error { return db.PingContext(ctx) }, options...)
}
