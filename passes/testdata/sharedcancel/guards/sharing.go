package guards

// One caller's end does not fail the others.

import (
	"context"
	"database/sql"
	"errors"
	"sync"

	"golang.org/x/sync/singleflight"
)

type Loader struct {
	flights singleflight.Group
	Load    func(context.Context) (any, error)
}

func (l *Loader) TriesAgainIfAnotherCancelled(ctx context.Context, key string) (any, error) {
	v, err, shared := l.flights.Do(key, func() (any, error) { return l.Load(ctx) })
	if shared && errors.Is(err, context.Canceled) {
		return l.Load(ctx)
	}
	return v, err
}

type Daemon struct{ once sync.Once }

// The caller of a Start means its context to govern the service.
func (d *Daemon) Start(ctx context.Context, serve func(context.Context) error) {
	d.once.Do(func() { go serve(ctx) })
}

type Worker struct{ ctx context.Context }

func (w *Worker) Ping(db *sql.DB) error { return db.PingContext(w.ctx) }

type Supervisor struct{ worker *Worker }

func (s *Supervisor) SecondStartIsRefused(ctx context.Context) error {
	if s.worker != nil {
		return errors.New("already started")
	}
	s.worker = &Worker{ctx}
	return nil
}
