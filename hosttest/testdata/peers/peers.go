// Package peers is analysed, and never run. The comment above a function lists the linters, and our rules, that report in it.
package peers

import (
	"context"
	"database/sql"
	"log/slog"
	"net"
	"net/http"
	"os/exec"
	"time"
)

var db *sql.DB

type key struct{}

// by gosec govet uncancelled
func CancelDiscarded(ctx context.Context) error {
	ctx, _ = context.WithTimeout(ctx, time.Minute)
	return db.PingContext(ctx)
}

// by govet uncancelled
func CancelSkipped(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	if err := db.PingContext(ctx); err != nil {
		return err
	}
	cancel()
	return nil
}

// by
func limit(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, time.Minute)
}

// by uncancelled
func CancelOfWrapperDiscarded(ctx context.Context) error {
	ctx, _ = limit(ctx)
	return db.PingContext(ctx)
}

// by contextcheck lostdeadline
func BackgroundToQuery(ctx context.Context) error {
	return db.PingContext(context.Background())
}

// by contextcheck
func BackgroundToLogger(ctx context.Context) {
	slog.InfoContext(context.Background(), "started")
}

type Store interface{ Save() error }

type sqlStore struct{}

func NewStore() Store { return sqlStore{} }

// by lostdeadline
func (sqlStore) Save() error { return db.PingContext(context.Background()) }

var store = NewStore()

// by
func BackgroundBehindInterface(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), time.Second)
	defer cancel()
	if db.PingContext(ctx) != nil || store.Save() != nil {
		http.Error(w, "not saved", http.StatusBadGateway)
	}
}

// by contextcheck gosec
func BackgroundInGoroutine(ctx context.Context) {
	go func() { _ = db.PingContext(context.Background()) }()
}

// by noctx uninterruptible
func QueryWithContextAtHand(ctx context.Context) error {
	return db.Ping()
}

// by noctx uninterruptible
func RequestWithContextAtHand(ctx context.Context, url string) (*http.Response, error) {
	return http.Get(url)
}

// by noctx uninterruptible
func CommandWithContextAtHand(ctx context.Context, name string) error {
	return exec.Command(name).Run()
}

// by noctx
func QueryWithNoContext() error {
	return db.Ping()
}

// by noctx
func ListenWithContextAtHand(ctx context.Context, address string) (net.Listener, error) {
	return net.Listen("tcp", address)
}

// by uninterruptible
func SleepWithContextAtHand(ctx context.Context) error {
	for db.PingContext(ctx) != nil {
		if err := ctx.Err(); err != nil {
			return err
		}
		time.Sleep(time.Minute)
	}
	return nil
}

// by gosec uninterruptible
func LoopIgnoresContext(ctx context.Context, poll func()) {
	for {
		poll()
		time.Sleep(time.Minute)
	}
}

// by fatcontext uncancelled
func ContextGrowsForEver(ctx context.Context, jobs <-chan func(context.Context)) {
	for {
		select {
		case job := <-jobs:
			ctx = context.WithValue(ctx, key{}, time.Now())
			job(ctx)
		case <-ctx.Done():
			return
		}
	}
}

// by fatcontext
func ContextGrowsOverList(ctx context.Context, jobs []func(context.Context)) {
	for i, job := range jobs {
		ctx = context.WithValue(ctx, key{}, i)
		job(ctx)
	}
}

// by falsesuccess rowserrcheck
func RowsUnderContext(ctx context.Context) (n int, err error) {
	rows, err := db.QueryContext(ctx, "SELECT id FROM orders")
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	for rows.Next() {
		n++
	}
	return n, nil
}

// by noctx rowserrcheck
func RowsWithNoContext() (n int, err error) {
	rows, err := db.Query("SELECT id FROM orders")
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	for rows.Next() {
		n++
	}
	return n, nil
}

// by gosec nodeadline
func ServerWithNoTimeout(l net.Listener, h http.Handler) error {
	server := &http.Server{Handler: h}
	return server.Serve(l)
}

// by gosec
func ServerWithLateTimeout(l net.Listener, h http.Handler) error {
	server := &http.Server{Handler: h}
	server.ReadHeaderTimeout = time.Second
	return server.Serve(l)
}

// by gosec
func ServerNotStarted(h http.Handler) *http.Server {
	return &http.Server{Handler: h}
}

// by gosec nodeadline
func ListenAndServe(address string, h http.Handler) error {
	return http.ListenAndServe(address, h)
}

// by gosec
func ListenOnLoopback(h http.Handler) error {
	return http.ListenAndServe("127.0.0.1:8080", h)
}
