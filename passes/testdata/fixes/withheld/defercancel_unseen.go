package withheld

// Code that cannot be seen may keep the context, or what is bound to it.

import (
	"context"
	"database/sql"
	"io"
	"net/http"
	"runtime"
	"time"
)

type Feed interface {
	Follow(ctx context.Context, into chan<- string) error
}

func GivenToAMethod(parent context.Context, feed Feed) (<-chan string, error) {
	news := make(chan string)
	ctx, _ := context.WithTimeout(parent, time.Hour) // want `uncancelled`
	if err := feed.Follow(ctx, news); err != nil {
		return nil, err
	}
	return news, nil
}

func GivenToAParameter(parent context.Context, launch func(context.Context) error) error {
	ctx, _ := context.WithTimeout(parent, time.Hour) // want `uncancelled`
	return launch(ctx)
}

func GivenBesideAText(parent context.Context, feed interface{ Watch(context.Context, string) }) {
	ctx, _ := context.WithTimeout(parent, time.Hour) // want `uncancelled`
	feed.Watch(ctx, "orders")
}

type Options struct{ Ctx context.Context }

func GivenInAStruct(parent context.Context, launch func(Options) error) error {
	ctx, _ := context.WithTimeout(parent, time.Hour) // want `uncancelled`
	return launch(Options{Ctx: ctx})
}

func OnlyItsChannel(parent context.Context, launch func(stop <-chan struct{}) error) error {
	ctx, _ := context.WithTimeout(parent, time.Hour) // want `uncancelled`
	return launch(ctx.Done())
}

func OnlyItsBody(parent context.Context, req *http.Request, relay func(io.Reader) error) error {
	ctx, _ := context.WithTimeout(parent, time.Hour) // want `uncancelled`
	resp, err := http.DefaultClient.Do(req.WithContext(ctx))
	if err != nil {
		return err
	}
	return relay(resp.Body)
}

type key struct{}

func AsAValue(parent context.Context) context.Context {
	ctx, _ := context.WithTimeout(parent, time.Hour) // want `uncancelled`
	return context.WithValue(parent, key{}, ctx)
}

func AChildIsKept(parent context.Context, s *Session) {
	ctx, _ := context.WithTimeout(parent, time.Hour) // want `uncancelled`
	s.Ctx = context.WithValue(ctx, key{}, 1)
}

func adopt(ctx context.Context, s *Session) error {
	s.Ctx = ctx
	return nil
}

func KeptByASeenHelper(parent context.Context, s *Session) error {
	ctx, _ := context.WithTimeout(parent, time.Hour) // want `uncancelled`
	return adopt(ctx, s)
}

func TransactionIsReturned(parent context.Context, db *sql.DB) (*sql.Tx, error) {
	ctx, _ := context.WithTimeout(parent, time.Hour) // want `uncancelled`
	return db.BeginTx(ctx, nil)
}

func CallbackWouldFire(parent context.Context, expire func()) {
	ctx, _ := context.WithTimeout(parent, time.Hour) // want `uncancelled`
	context.AfterFunc(ctx, expire)
}

func KeptOnAnotherPlatform(parent context.Context, db *sql.DB, watch func(context.Context)) error {
	ctx, _ := context.WithTimeout(parent, time.Hour) // want `uncancelled`
	if runtime.GOOS == "plan9" {
		go watch(ctx)
	}
	return db.PingContext(ctx)
}

func perhapsLimited(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	if limit <= 0 {
		return ctx, nil
	}
	return context.WithTimeout(ctx, limit)
}

func CancelMayBeNil(parent context.Context, db *sql.DB, limit time.Duration) error {
	ctx, _ := perhapsLimited(parent, limit) // want `uncancelled`
	return db.PingContext(ctx)
}

func abortable(parent context.Context, note func(string)) (context.Context, func(why string)) {
	ctx, cancel := context.WithTimeout(parent, time.Hour)
	return ctx, func(why string) {
		note(why)
		cancel()
	}
}

func CancelDoesMore(parent context.Context, db *sql.DB, note func(string)) error {
	ctx, _ := abortable(parent, note) // want `uncancelled`
	return db.PingContext(ctx)
}

func LeavesAClosure(parent context.Context) (kept context.Context) {
	func() {
		ctx, _ := context.WithTimeout(parent, time.Hour) // want `uncancelled`
		kept = ctx
	}()
	return kept
}
