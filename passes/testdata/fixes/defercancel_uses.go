package fixes

// Every use of the context is seen to be over by the return.

import (
	"context"
	"database/sql"
	"encoding/json"
	"io"
	"net/http"
	"os/exec"
	"time"

	"golang.org/x/sync/errgroup"
)

func OnlySelects(parent context.Context, replies <-chan int) (int, error) {
	ctx, _ := context.WithTimeout(parent, time.Hour) // want `uncancelled`
	select {
	case n := <-replies:
		return n, nil
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}

func BodyIsRead(parent context.Context, url string) ([]byte, error) {
	ctx, _ := context.WithTimeout(parent, time.Hour) // want `uncancelled`
	req, err := http.NewRequestWithContext(ctx, "GET", url, nil)
	if err != nil {
		return nil, err
	}
	req.Header.Set("Accept", "text/plain")
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	return io.ReadAll(resp.Body)
}

func BodyIsDecoded(parent context.Context, req *http.Request, into any) error {
	ctx, _ := context.WithTimeout(parent, time.Hour) // want `uncancelled`
	resp, err := http.DefaultClient.Do(req.WithContext(ctx))
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	return json.NewDecoder(resp.Body).Decode(into)
}

func countOrders(ctx context.Context, db *sql.DB) (n int, err error) {
	err = db.QueryRowContext(ctx, "SELECT count(*) FROM orders").Scan(&n)
	return n, err
}

func UsedByASeenHelper(parent context.Context, db *sql.DB) (int, error) {
	ctx, _ := context.WithTimeout(parent, time.Hour) // want `uncancelled`
	return countOrders(ctx, db)
}

func CommandIsAwaited(parent context.Context, tool string) ([]byte, error) {
	ctx, _ := context.WithTimeout(parent, time.Hour) // want `uncancelled`
	return exec.CommandContext(ctx, tool).Output()
}

func GroupIsJoined(parent context.Context, dbs []*sql.DB) error {
	ctx, _ := context.WithTimeout(parent, time.Hour) // want `uncancelled`
	var g errgroup.Group
	for _, db := range dbs {
		g.Go(func() error { return db.PingContext(ctx) })
	}
	return g.Wait()
}

// The unseen call is followed by the cancel anyway.
func LostBeforeItsUse(parent context.Context, prepare func() error, run func(context.Context)) error {
	ctx, cancel := context.WithTimeout(parent, time.Hour)
	if err := prepare(); err != nil {
		return err // want `uncancelled`
	}
	run(ctx)
	cancel()
	return nil
}

// A short declaration would declare a new ctx as well.
func AssignedInInnerBlock(ctx context.Context, db *sql.DB, limit time.Duration) error {
	if limit > 0 {
		ctx, _ = context.WithTimeout(ctx, limit) // want `discarded.*uncancelled`
	}
	return db.PingContext(ctx)
}

func anHour(parent context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(parent, time.Hour)
}

func MadeByAWrapper(parent context.Context, db *sql.DB) error {
	ctx, _ := anHour(parent) // want `uncancelled`
	return db.PingContext(ctx)
}
