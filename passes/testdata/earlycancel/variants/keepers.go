package variants

import (
	"context"
	"database/sql"
	"io"
	"net/http"
	"time"
)

func ReturnedContext(parent context.Context) context.Context {
	ctx, cancel := context.WithTimeout(parent, time.Second)
	defer cancel() // want `returned context.*earlycancel`
	return ctx
}

type Store struct {
	ctx context.Context
	db  *sql.DB
}

func (s *Store) Ping() error { return s.db.PingContext(s.ctx) }

func KeptInTheResult(parent context.Context, db *sql.DB) *Store {
	ctx, cancel := context.WithTimeout(parent, time.Second)
	defer cancel() // want `result that keeps it.*earlycancel`
	return &Store{ctx, db}
}

func ReturnedBody(parent context.Context, req *http.Request) (io.ReadCloser, error) {
	ctx, cancel := context.WithTimeout(parent, time.Second)
	defer cancel() // want `before the result.*earlycancel`
	resp, err := http.DefaultClient.Do(req.WithContext(ctx))
	if err != nil {
		return nil, err
	}
	return resp.Body, nil
}

type Job struct{ Ctx context.Context }

func QueuedWithTheJob(parent context.Context, queue chan<- Job) {
	ctx, cancel := context.WithTimeout(parent, time.Second)
	defer cancel() // want `handed off.*earlycancel`
	queue <- Job{ctx}
}
