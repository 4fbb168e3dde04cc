package withheld

// A deferred cancel would end a context that is still needed, or come too late.

import (
	"context"
	"database/sql"
	"io"
	"net/http"
	"time"
)

func Returned(parent context.Context) context.Context {
	ctx, _ := context.WithTimeout(parent, time.Second) // want `discarded.*uncancelled`
	return ctx
}

func UsedByGoroutine(parent context.Context, job func(context.Context)) {
	ctx, _ := context.WithTimeout(parent, time.Second) // want `discarded.*uncancelled`
	go job(ctx)
}

func RowsReturned(parent context.Context, db *sql.DB) (*sql.Rows, error) {
	ctx, _ := context.WithTimeout(parent, time.Second) // want `discarded.*uncancelled`
	return db.QueryContext(ctx, "SELECT 1")
}

func BodyReturned(parent context.Context, req *http.Request) (io.ReadCloser, error) {
	ctx, _ := context.WithTimeout(parent, time.Second) // want `discarded.*uncancelled`
	resp, err := http.DefaultClient.Do(req.WithContext(ctx))
	if err != nil {
		return nil, err
	}
	return resp.Body, nil
}

type Session struct{ Ctx context.Context }

func (s *Session) Kept(parent context.Context) {
	s.Ctx, _ = context.WithTimeout(parent, time.Second) // want `discarded.*uncancelled`
}

func Sent(parent context.Context, out chan<- context.Context) {
	ctx, _ := context.WithTimeout(parent, time.Second) // want `discarded.*uncancelled`
	out <- ctx
}

func MayBeKeptByCallee(parent context.Context, start func(context.Context)) {
	ctx, _ := context.WithTimeout(parent, time.Second) // want `discarded.*uncancelled`
	start(ctx)
}

func InALoop(parent context.Context, dbs <-chan *sql.DB) {
	for db := range dbs {
		ctx, _ := context.WithTimeout(parent, time.Second) // want `discarded.*uncancelled`
		db.PingContext(ctx)
	}
}

func InAnIfHeader(parent context.Context, db *sql.DB) bool {
	if ctx, _ := context.WithTimeout(parent, time.Second); db.PingContext(ctx) != nil { // want `discarded.*uncancelled`
		return false
	}
	return true
}
