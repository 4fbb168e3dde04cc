package variants

// Each early cancel is a site of its own, so accepting or repairing one does not hide the others.

import (
	"context"
	"database/sql"
	"log"
	"time"
)

func CancelsInBothBranches(parent context.Context, db *sql.DB, counts bool) (n int, err error) {
	ctx, cancel := context.WithTimeout(parent, time.Second)
	row := db.QueryRowContext(ctx, "SELECT 1")
	if counts {
		cancel() // want `before the result.*earlycancel`
		return n, row.Scan(&n)
	}
	cancel() // want `before the result.*earlycancel`
	return 0, row.Scan(new(string))
}

func HandsOffInBothBranches(parent context.Context, urgent bool, page, mail func(context.Context) error) {
	ctx, cancel := context.WithTimeout(parent, time.Second)
	if urgent {
		go func() { log.Print(page(ctx)) }()
		cancel() // want `handed off.*earlycancel`
		return
	}
	go func() { log.Print(mail(ctx)) }()
	cancel() // want `handed off.*earlycancel`
}
