package wrong

import "sync"

// RunAll runs the jobs that fit in a pool's queue and waits for them.
func RunAll(queue chan<- func(), jobs []func()) (refused int) {
	var wg sync.WaitGroup
	for _, job := range jobs {
		wg.Add(1)
		task := func() {
			defer wg.Done()
			job()
		}
		select {
		case queue <- task:
		default:
			refused++ // task will not run, so nothing calls wg.Done
		}
	}
	wg.Wait()
	return refused
}
