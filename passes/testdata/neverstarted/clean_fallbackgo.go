package neverstarted

// A refused task is started on a plain goroutine instead.

import (
	"sync"

	"example.com/shapes/neverstarted/lib"
)

func Each(crew *lib.Crew, jobs []func()) {
	var wg sync.WaitGroup
	for _, job := range jobs {
		wg.Add(1)
		task := func() { defer wg.Done(); job() }
		if !crew.Offer(task) {
			go task()
		}
	}
	wg.Wait()
}
