package neverstarted

// Add is called before a send that can lose to default.

import "sync"

func Submit(queue chan<- func(), wg *sync.WaitGroup, job func()) bool {
	wg.Add(1)
	select {
	case queue <- func() { defer wg.Done(); job() }:
		return true
	default:
		return false // want `never reaches zero.*neverstarted`
	}
}

func SubmitFixed(queue chan<- func(), wg *sync.WaitGroup, job func()) bool {
	wg.Add(1)
	select {
	case queue <- func() { defer wg.Done(); job() }:
		return true
	default:
		wg.Done()
		return false
	}
}
