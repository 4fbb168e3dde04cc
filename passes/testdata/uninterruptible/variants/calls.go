package variants

import (
	"context"
	"database/sql"
	"net"
	"os/exec"
	"time"
)

func EachCallIsAFinding(ctx context.Context, first, second string) (net.Conn, error) {
	if conn, err := net.Dial("tcp", first); err == nil { // want `not given ctx.*uninterruptible`
		return conn, nil
	}
	return net.Dial("tcp", second) // want `not given ctx.*uninterruptible`
}

func ContextMadeHere(db *sql.DB) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	if err := db.Ping(); err != nil { // want `not given ctx.*uninterruptible`
		return err
	}
	_, err := db.ExecContext(ctx, "VACUUM")
	return err
}

func ExportedCommand(ctx context.Context) *exec.Cmd {
	return exec.Command("sync") // want `not given ctx.*uninterruptible`
}

func GrowsWithoutACeiling(ctx context.Context, ready func() bool) error {
	for delay := time.Millisecond; !ready() && ctx.Err() == nil; delay *= 2 {
		time.Sleep(delay) // want `pauses this loop.*uninterruptible`
	}
	return ctx.Err()
}
