package strict

// What the order of an object's calls, or a limit elsewhere, makes harmless.

import (
	"context"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"
)

type Crawler struct{ quit, done chan struct{} }

func NewCrawler() *Crawler { return &Crawler{make(chan struct{}), make(chan struct{})} }

func (c *Crawler) Run() {
	defer close(c.done)
	<-c.quit
}

// No caller in sight closes a crawler that it has not run.
func (c *Crawler) Close() {
	close(c.quit)
	<-c.done // want `note: only the work that Run starts.*neverstarted`
}

func StopsTimedServer(ctx context.Context) error {
	srv := &http.Server{ReadTimeout: time.Minute, WriteTimeout: time.Minute}
	go srv.ListenAndServe()
	<-ctx.Done()
	return srv.Shutdown(context.Background()) // want `note: srv.Shutdown has no limit.*latewait`
}

func HelpsWithBatch(jobs []func() error) error {
	var g errgroup.Group
	g.SetLimit(4)
	for _, job := range jobs {
		if !g.TryGo(job) {
			job() // want `note: when g is full.*earlyrelease`
		}
	}
	return g.Wait()
}

type hopKey struct{}

func FollowsLinks(ctx context.Context, url string, next func(context.Context, string) string) {
	for url != "" {
		ctx = context.WithValue(ctx, hopKey{}, url) // want `note: each pass wraps.*uncancelled`
		url = next(ctx, url)
	}
}
