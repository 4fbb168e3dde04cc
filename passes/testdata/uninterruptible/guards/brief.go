package guards

import (
	"context"
	"database/sql"
	"time"
)

func SleepCappedByMin(ctx context.Context, delay time.Duration, ready func() bool) {
	for ctx.Err() == nil && !ready() {
		time.Sleep(min(delay, 500*time.Millisecond))
	}
}

func SleepForTheRestOfASecond(ctx context.Context, spent time.Duration, ready func() bool) {
	for ctx.Err() == nil && !ready() {
		time.Sleep(time.Second - spent)
	}
}

// The context is used only on the other branch.
func ContextIsForAnotherBranch(db *sql.DB, current func() context.Context, quick bool) error {
	ctx := current()
	if quick {
		return db.Ping()
	}
	return db.PingContext(ctx)
}
