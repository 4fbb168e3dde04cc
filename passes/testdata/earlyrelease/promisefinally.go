package earlyrelease

// The release is in a callback that also fires on the promise's timeout.

import (
	"time"

	"example.com/shapes/earlyrelease/lib"
	"golang.org/x/sync/semaphore"
)

func Archive(sem *semaphore.Weighted, pack func() error) *lib.Promise {
	if !sem.TryAcquire(1) {
		return nil
	}
	p := lib.Spawn(time.Minute, pack)
	p.Finally(func(error) { sem.Release(1) }) // want `by a callback.*earlyrelease`
	return p
}

func ArchiveFixed(sem *semaphore.Weighted, pack func() error) *lib.Promise {
	if !sem.TryAcquire(1) {
		return nil
	}
	return lib.Spawn(time.Minute, func() error { defer sem.Release(1); return pack() })
}
