package earlyrelease

// A watchdog timer returns a permit that is held behind an interface.

import (
	"log"
	"time"

	"golang.org/x/sync/semaphore"
)

type quota interface {
	TryAcquire(int64) bool
	Release(int64)
}

type Builder struct{ cpus quota }

func NewBuilder() *Builder { return &Builder{semaphore.NewWeighted(4)} }

func (b *Builder) Build(compile func()) bool {
	if !b.cpus.TryAcquire(1) {
		return false
	}
	dog := time.AfterFunc(time.Hour, func() { b.cpus.Release(1) }) // want `by a callback.*earlyrelease`
	go func() {
		compile()
		if dog.Stop() {
			b.cpus.Release(1)
		}
	}()
	return true
}

type quotaFixed interface {
	TryAcquire(int64) bool
	Release(int64)
}

type BuilderFixed struct{ cpus quotaFixed }

func NewBuilderFixed() *BuilderFixed { return &BuilderFixed{semaphore.NewWeighted(4)} }

func (b *BuilderFixed) Build(compile func()) bool {
	if !b.cpus.TryAcquire(1) {
		return false
	}
	dog := time.AfterFunc(time.Hour, func() { log.Print("slow build") })
	go func() { defer b.cpus.Release(1); compile(); dog.Stop() }()
	return true
}
