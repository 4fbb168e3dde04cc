package withheld

import "sync"

// One Done would not undo an Add of two.
func TwoCounts(wg *sync.WaitGroup, prepare func() error, read, write func()) error {
	wg.Add(2)
	if err := prepare(); err != nil {
		return err // want `never reaches zero.*neverstarted`
	}
	go func() {
		defer wg.Done()
		read()
	}()
	go func() {
		defer wg.Done()
		write()
	}()
	return nil
}

// The task's name for the group means nothing where the fix would go.
func OtherName(wg *sync.WaitGroup, prepare func() error, job func()) error {
	wg.Add(1)
	if err := prepare(); err != nil {
		return err // want `never reaches zero.*neverstarted`
	}
	go func(group *sync.WaitGroup) {
		defer group.Done()
		job()
	}(wg)
	return nil
}
