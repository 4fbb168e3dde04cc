package guards

import (
	"context"
	"database/sql"
	"math/rand"
	"net"
	"os/exec"
	"time"
)

func DialsUnixSocket(ctx context.Context, path string) (net.Conn, error) {
	return net.Dial("unix", path)
}

func ContextOfOnePass(next func() context.Context, work func()) {
	for {
		if next().Err() == nil {
			work()
		}
		time.Sleep(time.Minute)
	}
}

func BacksOffToOneSecond(ctx context.Context, try func() error) {
	for delay := time.Millisecond; try() != nil && ctx.Err() == nil; {
		time.Sleep(delay)
		if delay *= 2; delay > time.Second {
			delay = time.Second
		}
	}
}

func PausesWithJitter(ctx context.Context, try func() error) {
	for try() != nil && ctx.Err() == nil {
		time.Sleep(time.Duration(rand.Intn(100)) * time.Millisecond)
	}
}

func KillsOnCancel(ctx context.Context) error {
	cmd := exec.Command("make")
	if err := cmd.Start(); err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { cmd.Process.Kill() })()
	return cmd.Wait()
}

func DialerHasDeadline(ctx context.Context, addr string) (net.Conn, error) {
	d := net.Dialer{Deadline: time.Now().Add(time.Second)}
	return d.Dial("tcp", addr)
}

func CleansUpInDefer(ctx context.Context, db *sql.DB) error {
	defer db.Exec("unlock tables")
	return db.PingContext(ctx)
}

func LoopEndsWithItsConnection(ctx context.Context, conn net.Conn, beat func(net.Conn)) {
	context.AfterFunc(ctx, func() { conn.Close() })
	for {
		beat(conn)
	}
}
