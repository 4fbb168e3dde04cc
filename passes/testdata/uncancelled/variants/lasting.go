package variants

import (
	"context"
	"database/sql"
	"net/http"
	"time"
)

// The count bounds only the failures, and not the passes.
func CountsOnlyFailures(ctx context.Context, poll func(context.Context) error) error {
	for failures := 0; ; {
		each, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel() // want `pile up.*uncancelled`
		if err := poll(each); err != nil {
			if failures++; failures > 3 {
				return err
			}
		}
	}
}

// The peer decides whether the deferred function cancels.
func CancelsOnlyForOneStatus(ctx context.Context, req *http.Request) (int, error) {
	ctx, cancel := context.WithCancel(ctx)
	resp, err := http.DefaultClient.Do(req.WithContext(ctx))
	if err != nil {
		cancel()
		return 0, err
	}
	defer func() {
		resp.Body.Close()
		if resp.StatusCode != http.StatusOK {
			cancel()
		}
	}()
	return resp.StatusCode, nil // want `not cancelled on this path.*uncancelled`
}

type Watches struct{ stops map[string]context.CancelFunc }

func (w *Watches) Add(ctx context.Context, key string, watch func(context.Context)) {
	if _, ok := w.stops[key]; ok {
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	w.stops[key] = cancel // want `nothing calls.*uncancelled`
	go watch(ctx)
}

// Emptying the registry calls nothing in it.
func (w *Watches) Reset() { clear(w.stops) }

type Prompt struct{ interrupt context.CancelFunc }

func (p *Prompt) WorksAndWaitsInPlace(ctx context.Context, ask func(context.Context) error, typed <-chan string) (string, error) {
	ctx, p.interrupt = context.WithCancel(ctx) // want `only to abort.*uncancelled`
	if err := ask(ctx); err != nil {
		return "", err
	}
	select {
	case answer := <-typed:
		return answer, nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

func (p *Prompt) Interrupt() { p.interrupt() }

type Query struct{ abort context.CancelFunc }

func (q *Query) LogsAndWorksInPlace(ctx context.Context, log interface{ Info(context.Context, string) }, db *sql.DB) error {
	ctx, q.abort = context.WithCancel(ctx) // want `only to abort.*uncancelled`
	log.Info(ctx, "started")
	return db.PingContext(ctx)
}

func (q *Query) Abort() { q.abort() }
