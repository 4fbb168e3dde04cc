package guards

// Each message is progress, or the new context is not a stage of this call.

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

func CountsMessages(in <-chan int) (n int, err error) {
	for {
		select {
		case v := <-in:
			if v < 0 {
				return n, nil
			}
			n++
		case <-time.After(time.Second):
			return n, errors.New("idle")
		}
	}
}

func audit(db *sql.DB) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	return db.PingContext(ctx)
}

func CalleeTakesNoContext(ctx context.Context, db *sql.DB) error { return audit(db) }

type Lease struct {
	Ctx context.Context
	End context.CancelFunc
}

func (l *Lease) KeptBeyondTheCall(ctx context.Context, db *sql.DB) error {
	l.Ctx, l.End = context.WithTimeout(context.Background(), time.Hour)
	return db.PingContext(l.Ctx)
}
