package withheld

// The work would come after the count is given back.

import "sync"

func ReturnDoesTheWork(queue chan<- func(), wg *sync.WaitGroup, job func() error) error {
	wg.Add(1)
	task := func() {
		defer wg.Done()
		job()
	}
	select {
	case queue <- task:
		return nil
	default:
		return job() // want `neverstarted`
	}
}

func BranchStartsTheWork(queue chan<- func(), wg *sync.WaitGroup, job func()) {
	wg.Add(1)
	task := func() {
		defer wg.Done()
		job()
	}
	select {
	case queue <- task:
	default:
		go job()
		return // want `neverstarted`
	}
}
