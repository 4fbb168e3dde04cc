package earlyrelease

// A reaper aborts the work, and frees its permit through the helper that the work uses.

import (
	"context"

	"golang.org/x/sync/semaphore"
)

type farmBuild struct{ abort context.CancelFunc }

type BuildFarm struct {
	builds   map[*farmBuild]bool
	machines *semaphore.Weighted
}

func (f *BuildFarm) Start(parent context.Context, compile func(context.Context)) {
	if !f.machines.TryAcquire(1) {
		return
	}
	ctx, abort := context.WithCancel(parent)
	b := &farmBuild{abort: abort}
	f.builds[b] = true
	go func() { defer abort(); compile(ctx); f.retire(b) }()
}

func (f *BuildFarm) retire(b *farmBuild) {
	if f.builds[b] {
		delete(f.builds, b)
		f.machines.Release(1) // want `on a request to stop.*earlyrelease`
	}
}

func (f *BuildFarm) Reap() {
	for b := range f.builds {
		b.abort()
		f.retire(b)
	}
}

func (f *BuildFarm) ReapFixed() {
	for b := range f.builds {
		b.abort()
	}
}
