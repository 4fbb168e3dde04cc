package variants

import (
	"context"
	"net/http"
	"time"
)

type Downloads struct{ abort map[string]context.CancelFunc }

// Each job has an end, but only Abort cancels its context.
func (d *Downloads) StartAll(ctx context.Context, urls []string, fetch func(context.Context, string)) {
	for _, url := range urls {
		job, cancel := context.WithCancel(ctx)
		d.abort[url] = cancel // want `only to abort.*uncancelled`
		go func() { fetch(job, url) }()
	}
}

func (d *Downloads) Abort(url string) { d.abort[url]() }

// The field is exported, but no other package can name its type.
type feed struct{ Stop context.CancelFunc }

func NewFeed(ctx context.Context, poll func(context.Context)) any {
	ctx, cancel := context.WithCancel(ctx)
	go poll(ctx)
	return &feed{Stop: cancel} // want `nothing calls.*uncancelled`
}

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

type Batches struct{ abort map[string]context.CancelFunc }

func (b *Batches) JobHasACountedLoop(ctx context.Context, names []string, step func(context.Context, int)) {
	for _, name := range names {
		job, cancel := context.WithCancel(ctx)
		b.abort[name] = cancel // want `only to abort.*uncancelled`
		go func() {
			for i := range 3 {
				step(job, i)
			}
		}()
	}
}

func (b *Batches) Abort(name string) { b.abort[name]() }

type Query struct{ abort context.CancelFunc }

func (q *Query) LogsAndWorksInPlace(ctx context.Context, log interface{ Info(context.Context, string) }, run func(context.Context) error) error {
	ctx, q.abort = context.WithCancel(ctx) // want `only to abort.*uncancelled`
	log.Info(ctx, "started")
	return run(ctx)
}

func (q *Query) Abort() { q.abort() }
