package lostdeadline

// Background is given to a slow call while a caller holds a context.

import (
	"context"
	"database/sql"
	"net/http"
	"time"
)

func AtHand(ctx context.Context, db *sql.DB) error {
	return db.PingContext(context.TODO()) // want `context.TODO cuts DB.PingContext off.*lostdeadline`
}

func EverySite(ctx context.Context, db *sql.DB) error {
	if err := db.PingContext(context.Background()); err != nil { // want `lostdeadline`
		return err
	}
	return db.PingContext(context.Background()) // want `lostdeadline`
}

type ledger interface{ balance() error }

type sqlLedger struct{ db *sql.DB }

func (l sqlLedger) balance() error { return l.query(withTag(context.Background())) } // want `lostdeadline`

func (l sqlLedger) query(ctx context.Context) error { return l.db.PingContext(ctx) }

type tagKey struct{}

func withTag(ctx context.Context) context.Context { return context.WithValue(ctx, tagKey{}, "ledger") }

type Bank struct{ ledger ledger }

func NewBank(db *sql.DB) *Bank { return &Bank{sqlLedger{db}} }

func (b *Bank) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), time.Second)
	defer cancel()
	if ctx.Err() != nil || b.check() != nil {
		w.WriteHeader(http.StatusBadGateway)
	}
}

func (b *Bank) check() error { return b.ledger.balance() }

func locked(run func() error) error { return run() }

func InCallback(ctx context.Context, db *sql.DB) error {
	return locked(func() error { return db.PingContext(context.Background()) }) // want `lostdeadline`
}

// The same helper serves a caller that holds nothing.
func InOtherCallback(db *sql.DB) error {
	return locked(func() error { return db.PingContext(context.Background()) })
}

func fresh() context.Context { return context.Background() } // want `lostdeadline`

func FromHelper(ctx context.Context, db *sql.DB) error { return db.PingContext(fresh()) }

type Finder interface {
	Find(ctx context.Context, key string) (string, error)
}

func Unseen(ctx context.Context, f Finder) (string, error) {
	return f.Find(context.Background(), "key") // want `cuts Finder.Find off.*lostdeadline`
}

func Retag(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		next.ServeHTTP(w, r.WithContext(withTag(context.Background()))) // want `request's context is replaced.*lostdeadline`
	})
}

func Unpassed(ctx context.Context, db *sql.DB) error {
	limited, cancel := context.WithTimeout(ctx, time.Second) // want `never passed on.*lostdeadline`
	defer cancel()
	_, _ = limited.Deadline()
	return db.PingContext(ctx)
}

func ProbesThenMigrates(ctx context.Context, db *sql.DB) error {
	root := context.Background() // want `cuts .* off from the caller's context.*lostdeadline`
	tagged, cancel := context.WithCancel(root)
	go quick(tagged)
	defer cancel()
	_, err := db.ExecContext(root, "migrate")
	return err
}
