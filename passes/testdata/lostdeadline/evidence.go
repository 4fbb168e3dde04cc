package lostdeadline

// Each of these has the evidence that its twin in strict/lostdeadline.go lacks.

import (
	"context"
	"database/sql"
	"net"
	"net/http"
	"time"
)

func PlaceholderAfterWork(ctx context.Context, db *sql.DB) error {
	if _, err := db.ExecContext(ctx, "reserve"); err != nil {
		return err
	}
	_, err := db.ExecContext(context.TODO(), "confirm") // want `lostdeadline`
	return err
}

func ReadAfterWork(ctx context.Context, db *sql.DB) (n int, err error) {
	if _, err := db.ExecContext(ctx, "reserve"); err != nil {
		return 0, err
	}
	err = db.QueryRowContext(context.Background(), "count").Scan(&n) // want `lostdeadline`
	return n, err
}

func purge(db *sql.DB) error {
	_, err := db.ExecContext(context.Background(), "purge") // want `lostdeadline`
	return err
}

// The other write is on another branch.
func WriteUnderDeadline(ctx context.Context, db *sql.DB, soft bool) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	if soft {
		_, err := db.ExecContext(ctx, "hide")
		return err
	}
	return purge(db)
}

func resolve(name string) ([]string, error) {
	return net.DefaultResolver.LookupHost(context.Background(), name) // want `lostdeadline`
}

func ServiceBelowRequest(w http.ResponseWriter, r *http.Request) {
	if _, err := resolve(r.Host); err != nil {
		w.WriteHeader(http.StatusBadGateway)
	}
}

type Table struct{ db *sql.DB }

func (t Table) Rows() (*sql.Rows, error) { return t.RowsContext(context.Background()) } // want `lostdeadline`

func (t Table) RowsContext(ctx context.Context) (*sql.Rows, error) {
	return t.db.QueryContext(ctx, "rows")
}

func DropsItsContext(ctx context.Context, t Table) (*sql.Rows, error) { return t.Rows() }

func checkHost(name string, into *[]string) error {
	return lookUp(context.Background(), name, into) // want `lostdeadline`
}

func lookUp(ctx context.Context, name string, into *[]string) error {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", name)
	if err != nil {
		return err
	}
	*into = append(*into, conn.RemoteAddr().String())
	return conn.Close()
}

func RequestAfterWork(ctx context.Context, db *sql.DB, hosts *[]string) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	if _, err := db.ExecContext(ctx, "reserve"); err != nil {
		return err
	}
	return checkHost("peer:80", hosts)
}
