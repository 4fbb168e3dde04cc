package strict

import (
	"context"
	"database/sql"
	"log/slog"
	"net"
	"net/http"
	"time"
)

// A context is cut off, but nothing shows that it is missed.

func markShipped(db *sql.DB) error {
	_, err := db.ExecContext(context.Background(), "shipped") // want `lostdeadline`
	return err
}

func ShipsThenRecords(ctx context.Context, db *sql.DB) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	if _, err := db.ExecContext(ctx, "ship"); err != nil {
		return err
	}
	return markShipped(db)
}

func countVisit(db *sql.DB) {
	if _, err := db.ExecContext(context.Background(), "visit"); err != nil { // want `lostdeadline`
		slog.Warn("the visit is not counted")
	}
}

func CountsVisitFirst(ctx context.Context, db *sql.DB) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	countVisit(db)
	return db.PingContext(ctx)
}

func siteTitle(db *sql.DB) (title string, err error) {
	err = db.QueryRowContext(context.Background(), "title").Scan(&title) // want `lostdeadline`
	return title, err
}

type titlePage struct{ db *sql.DB }

func (p titlePage) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if _, err := siteTitle(p.db); err != nil {
		w.WriteHeader(http.StatusBadGateway)
	}
}

func resolveBriefly(ctx context.Context, name string) ([]string, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return net.DefaultResolver.LookupHost(ctx, name)
}

func ResolvesWithOwnLimit(ctx context.Context, name string) ([]string, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return resolveBriefly(context.Background(), name) // want `lostdeadline`
}
