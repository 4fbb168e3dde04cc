package variants

import "sync"

func CleanupTwoTasksDown(wg *sync.WaitGroup, check func() error, job func()) error {
	wg.Add(1)
	if err := check(); err != nil {
		return err // want `never reaches zero.*neverstarted`
	}
	go func() {
		go func() { defer wg.Done(); job() }()
	}()
	return nil
}

func JoinerStartsFirst(check func() error, job, finish func()) error {
	var wg sync.WaitGroup
	wg.Add(1)
	go func() { wg.Wait(); finish() }()
	if err := check(); err != nil {
		return err // want `never reaches zero.*neverstarted`
	}
	go func() { defer wg.Done(); job() }()
	return nil
}
