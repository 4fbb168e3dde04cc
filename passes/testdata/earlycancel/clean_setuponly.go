package earlycancel

// The context governs only dialling and preparing.

import (
	"context"
	"database/sql"
	"net"
	"time"
)

func Dial(ctx context.Context, addr string) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return new(net.Dialer).DialContext(ctx, "tcp", addr)
}

func Prepare(ctx context.Context, db *sql.DB, query string) (*sql.Stmt, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return db.PrepareContext(ctx, query)
}
