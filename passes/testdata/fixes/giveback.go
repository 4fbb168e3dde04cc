package fixes

// The path that does not start the task repeats the task's cleanup.

import (
	"sync"

	"golang.org/x/sync/errgroup"
)

func Refused(g *errgroup.Group, wg *sync.WaitGroup, work func() error) bool {
	wg.Add(1)
	if !g.TryGo(func() error {
		defer wg.Done()
		return work()
	}) {
		return false // want `neverstarted`
	}
	return true
}

func QueueFull(queue chan<- func(), wg *sync.WaitGroup, work func()) bool {
	wg.Add(1)
	task := func() {
		defer wg.Done()
		work()
	}
	select {
	case queue <- task:
		return true
	default:
		return false // want `neverstarted`
	}
}
