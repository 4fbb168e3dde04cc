package earlycancel

// The function cancels a goroutine that it has just started and never waits for.

import (
	"context"
	"database/sql"
	"log"
	"time"
)

func Audit(ctx context.Context, db *sql.DB, event string) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
	defer cancel() // want `handed off.*earlycancel`
	go insertEvent(ctx, db, event)
}

func AuditFixed(ctx context.Context, db *sql.DB, event string) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
	go func() { defer cancel(); insertEvent(ctx, db, event) }()
}

func insertEvent(ctx context.Context, db *sql.DB, event string) {
	if _, err := db.ExecContext(ctx, "INSERT INTO audit VALUES (?)", event); err != nil {
		log.Print(err)
	}
}
