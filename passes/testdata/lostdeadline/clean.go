package lostdeadline

import (
	"context"
	"database/sql"
	"log/slog"
	"net"
	"sync"
	"time"
)

func NothingSlow(ctx context.Context) { slog.InfoContext(context.Background(), "hello") }

func quick(ctx context.Context) error { return ctx.Err() }

func QuickCallee(ctx context.Context) error { return quick(context.Background()) }

func NoHolder(db *sql.DB) error { return db.PingContext(context.Background()) }

func Detached(ctx context.Context, db *sql.DB) error {
	return db.PingContext(context.WithoutCancel(ctx))
}

func Deferred(ctx context.Context, db *sql.DB) error {
	defer db.ExecContext(context.Background(), "unlock")
	defer func() { db.ExecContext(context.Background(), "unlock") }()
	return db.PingContext(ctx)
}

func undo(db *sql.DB) { db.ExecContext(context.Background(), "undo") }

func Compensates(ctx context.Context, db *sql.DB) error {
	if _, err := db.ExecContext(ctx, "do"); err != nil {
		undo(db)
		return err
	}
	return nil
}

func RecordsEitherWay(ctx context.Context, db *sql.DB) error {
	_, err := db.ExecContext(ctx, "do")
	db.ExecContext(context.Background(), "record")
	return err
}

func AfterTheEnd(ctx context.Context, db *sql.DB) error {
	<-ctx.Done()
	return db.PingContext(context.Background())
}

func Unawaited(ctx context.Context, db *sql.DB) {
	go func() { db.PingContext(context.Background()) }()
}

func StandsIn(ctx context.Context, db *sql.DB) error {
	if ctx == nil {
		ctx = context.Background()
	}
	return db.PingContext(ctx)
}

type Cache struct {
	once sync.Once
	life context.Context
}

func (c *Cache) Warm(ctx context.Context, db *sql.DB) {
	c.once.Do(func() { db.PingContext(context.Background()) })
}

func openCache(life context.Context, db *sql.DB) (*Cache, error) {
	return &Cache{life: life}, db.PingContext(life)
}

func KeptForLife(ctx context.Context, db *sql.DB) (*Cache, error) {
	return openCache(context.Background(), db)
}

func Watched(ctx context.Context, db *sql.DB) error {
	limited, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	<-limited.Done()
	return db.PingContext(ctx)
}

type Session struct{ db *sql.DB }

func (s *Session) Close() error {
	_, err := s.db.ExecContext(context.Background(), "log out")
	return err
}

func Finish(ctx context.Context, s *Session) error { return s.Close() }

func under(ctx context.Context, run func(context.Context) error) error { return run(ctx) }

// The helper runs something slow for another caller, and nothing slow for this one.
func QuickUnderHelper(ctx context.Context) error { return under(context.Background(), quick) }

func SlowUnderHelper(ctx context.Context, db *sql.DB) error {
	return under(ctx, func(ctx context.Context) error { return db.PingContext(ctx) })
}

// The only context at hand is a child of the one that is passed.
func StartsUp(db *sql.DB) error {
	root := context.Background()
	probing, cancel := context.WithTimeout(root, time.Second)
	defer cancel()
	if err := db.PingContext(probing); err != nil {
		return err
	}
	_, err := db.ExecContext(root, "migrate")
	return err
}

func Binds(ctx context.Context, addr string) error {
	var config net.ListenConfig
	l, err := config.Listen(context.Background(), "tcp", addr)
	if err != nil {
		return err
	}
	return l.Close()
}
