package main

// Nothing in the program shows that these contexts can end.

import (
	"context"
	"database/sql"
	"log"
	"time"
)

var (
	db      *sql.DB
	newRoot = context.Background
)

func main() {
	ctx := newRoot()
	log.Print(ping(ctx), awaitSchema(ctx, func() bool { return db != nil }))
}

func ping(ctx context.Context) error {
	return db.Ping() // want `not given ctx.*uninterruptible`
}

func awaitSchema(ctx context.Context, migrated func() bool) error {
	for ctx.Err() == nil && !migrated() {
		time.Sleep(time.Minute) // want `pauses this loop.*uninterruptible`
	}
	return ctx.Err()
}
