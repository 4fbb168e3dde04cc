package guards

// The cancel is the intended end of what uses the context.

import (
	"context"
	"database/sql"
	"io"
	"net"
	"time"
)

type Future struct {
	ctx     context.Context
	resolve context.CancelFunc
}

func (f *Future) Done() <-chan struct{} { return f.ctx.Done() }

func Resolved() *Future {
	f := new(Future)
	f.ctx, f.resolve = context.WithCancel(context.Background())
	f.resolve()
	return f
}

func Watcher(parent context.Context, conn net.Conn) ([]byte, error) {
	ctx, cancel := context.WithCancel(parent)
	defer cancel()
	go func() {
		<-ctx.Done()
		conn.Close()
	}()
	return io.ReadAll(conn)
}

type Cursor struct{ cancel context.CancelFunc }

func (c *Cursor) CancelsThePreviousRows(parent context.Context, db *sql.DB) (*sql.Rows, error) {
	ctx, cancel := context.WithCancel(parent)
	rows, err := db.QueryContext(ctx, "SELECT 1")
	if c.cancel != nil {
		c.cancel()
	}
	c.cancel = cancel
	return rows, err
}

func AwaitedInALaterLoop(parent context.Context, dbs []*sql.DB) (errs []error) {
	ctx, cancel := context.WithCancel(parent)
	defer cancel()
	done := make(chan error, len(dbs))
	for _, db := range dbs {
		go func() { done <- db.PingContext(ctx) }()
	}
	for range dbs {
		errs = append(errs, <-done)
	}
	return errs
}

type Trace struct{ ctx context.Context }

func (t *Trace) ID() any { return t.ctx.Value(Trace{}) }

func KeptOnlyForItsValues(parent context.Context) *Trace {
	ctx, cancel := context.WithTimeout(parent, time.Second)
	defer cancel()
	return &Trace{ctx}
}
