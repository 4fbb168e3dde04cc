package right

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
			wg.Done() // in place of the task
			refused++
		}
	}
	wg.Wait()
	return refused
}
