package neverstarted

// The pool is an interface. As the task gives nothing, its result can only say whether it took the task.

import "sync"

type Offering interface {
	Offer(task func()) bool
	Submit(task func()) error
	Retry(attempt func() error) error
}

func OffersBlindly(pool Offering, wg *sync.WaitGroup, work func()) {
	wg.Add(1)
	pool.Offer(func() { // want `refuses the task.*neverstarted`
		defer wg.Done()
		work()
	})
}

func PassesRefusalOn(pool Offering, slots chan struct{}, work func()) error {
	slots <- struct{}{}
	return pool.Submit(func() { // want `refuses the task.*neverstarted`
		defer func() { <-slots }()
		work()
	})
}

func UndoesOnRefusal(pool Offering, wg *sync.WaitGroup, work func()) error {
	wg.Add(1)
	err := pool.Submit(func() {
		defer wg.Done()
		work()
	})
	if err != nil {
		wg.Done()
	}
	return err
}

func RunsRefusedTaskItself(pool Offering, wg *sync.WaitGroup, work func()) {
	wg.Add(1)
	task := func() {
		defer wg.Done()
		work()
	}
	if !pool.Offer(task) {
		task()
	}
}

func ErrorMayBeTheTasks(pool Offering, wg *sync.WaitGroup, work func() error) error {
	wg.Add(1)
	return pool.Retry(func() error {
		defer wg.Done()
		return work()
	})
}
