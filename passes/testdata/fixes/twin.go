package fixes

// The call is replaced by its twin, with the context put first.

import (
	"context"
	"database/sql"
	"os/exec"
)

func Purge(ctx context.Context, db *sql.DB) error {
	_, err := db.Exec("DELETE FROM carts WHERE age > ?", 30) // want `uninterruptible`
	return err
}

func Alive(ctx context.Context, db *sql.DB) error {
	return db.Ping() // want `uninterruptible`
}

func Sync(ctx context.Context) error {
	return exec.Command("sync").Run() // want `uninterruptible`
}
