package main

// The program shows how each context ends.

import (
	"context"
	"database/sql"
	"log"
	"net/http"
	"os"
	"os/signal"
	"time"
)

var db *sql.DB

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	http.HandleFunc("/health", health)
	log.Print(awaitSchema(ctx, func() bool { return db != nil }))
}

func awaitSchema(ctx context.Context, migrated func() bool) error {
	for ctx.Err() == nil && !migrated() {
		time.Sleep(time.Minute) // want `pauses this loop.*uninterruptible`
	}
	return ctx.Err()
}

func health(w http.ResponseWriter, r *http.Request) {
	if err := ping(r.Context()); err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
	}
}

func ping(ctx context.Context) error {
	return db.Ping() // want `not given ctx.*uninterruptible`
}
