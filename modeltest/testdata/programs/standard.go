package programs

import (
	"context"
	"database/sql"
	"errors"
	"net"
	"net/http"
	"os/exec"
	"time"
)

func ResponseReturned(ctx context.Context, req *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel() // want `earlycancel`
	return http.DefaultClient.Do(req.WithContext(ctx))
}

func ShutdownOnEndedContext(ctx context.Context, server *http.Server) error {
	<-ctx.Done()
	return server.Shutdown(ctx) // want `expiredctx`
}

func RowReturned(ctx context.Context, conn *sql.Conn) *sql.Row {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel() // want `earlycancel`
	return conn.QueryRowContext(ctx, "SELECT 1")
}

func StatementReturned(ctx context.Context, db *sql.DB) (*sql.Stmt, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	return db.PrepareContext(ctx, "SELECT 1")
}

func ConnectionReturned(ctx context.Context, dialer *net.Dialer, address string) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	return dialer.DialContext(ctx, "tcp", address)
}

func SocketDeadlineTested(conn *net.TCPConn, buf []byte) bool {
	conn.SetReadDeadline(time.Now().Add(time.Second))
	_, err := conn.Read(buf)
	return errors.Is(err, context.DeadlineExceeded) // want `timeouterr`
}

func KilledCommandTested(ctx context.Context) bool {
	_, err := exec.CommandContext(ctx, "sync").Output()
	return errors.Is(err, context.DeadlineExceeded) // want `timeouterr`
}
