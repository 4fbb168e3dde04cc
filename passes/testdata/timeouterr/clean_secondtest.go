package timeouterr

// The test that does match is in the same expression.

import (
	"context"
	"errors"
	"net"
	"os"
	"os/exec"
	"time"
)

func AlsoAsksTheContext(ctx context.Context) bool {
	err := exec.CommandContext(ctx, "sync").Run()
	return errors.Is(err, context.DeadlineExceeded) || ctx.Err() != nil
}

func AlsoTestsTheSocketError(conn net.Conn, buf []byte) bool {
	conn.SetDeadline(time.Now().Add(time.Second))
	_, err := conn.Read(buf)
	return errors.Is(err, context.DeadlineExceeded) || errors.Is(err, os.ErrDeadlineExceeded)
}
