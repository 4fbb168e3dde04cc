package withheld

import (
	"context"
	"database/sql"
	"log"
	"os/exec"
	"time"
)

// The defer would kill the command as soon as it has started.
func CommandIsStarted(parent context.Context) error {
	ctx, _ := context.WithTimeout(parent, time.Hour) // want `uncancelled`
	return exec.CommandContext(ctx, "backup").Start()
}

// The new defer would run before the older one, which needs the context.
func UsedByAnOlderDefer(ctx context.Context, db *sql.DB) error {
	defer func() { db.ExecContext(ctx, "unlock") }()
	ctx, _ = context.WithTimeout(ctx, time.Second) // want `uncancelled`
	return db.PingContext(ctx)
}

// A goto may not jump over the new variable.
func JumpedOver(parent context.Context, db *sql.DB) {
	var ctx context.Context
	if db == nil {
		goto end
	}
	ctx, _ = context.WithTimeout(parent, time.Second) // want `uncancelled`
	db.PingContext(ctx)
end:
	log.Print("checked")
}
