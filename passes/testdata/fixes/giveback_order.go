package fixes

// The count is given back after whatever the branch does in the task's place.

import "sync"

func RunsItHere(queue chan<- func(), jobs []func() error) []error {
	var wg sync.WaitGroup
	errs := make([]error, len(jobs))
	for i, job := range jobs {
		wg.Add(1)
		task := func() {
			defer wg.Done()
			errs[i] = job()
		}
		select { // want `neverstarted`
		case queue <- task:
		default:
			errs[i] = job()
		}
	}
	wg.Wait()
	return errs
}

func OnlyCounts(queue chan<- func(), jobs []func()) (refused int) {
	var wg sync.WaitGroup
	for _, job := range jobs {
		wg.Add(1)
		task := func() {
			defer wg.Done()
			job()
		}
		select { // want `neverstarted`
		case queue <- task:
		default:
			refused++
		}
	}
	wg.Wait()
	return refused
}
