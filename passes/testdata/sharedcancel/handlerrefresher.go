package sharedcancel

// The first request starts the refresher for all.

import (
	"context"
	"net/http"
	"sync"
	"time"
)

type FlagServer struct {
	once  sync.Once
	fetch func(context.Context)
}

func (f *FlagServer) Serve(w http.ResponseWriter, r *http.Request) {
	f.once.Do(func() {
		go f.refresh(r.Context()) // want `starts only once.*sharedcancel`
	})
}

func (f *FlagServer) ServeFixed(w http.ResponseWriter, r *http.Request) {
	f.once.Do(func() { go f.refresh(context.WithoutCancel(r.Context())) })
}

func (f *FlagServer) refresh(ctx context.Context) {
	for {
		select {
		case <-time.After(time.Minute):
			f.fetch(ctx)
		case <-ctx.Done():
			return
		}
	}
}
