package neverstarted

// The group dies with the function, and the refused path does not wait on it.

import (
	"sync"

	"example.com/shapes/neverstarted/lib"
)

func All(crew *lib.Crew, jobs []func()) error {
	var wg sync.WaitGroup
	for _, job := range jobs {
		wg.Add(1)
		if err := crew.Assign(func() { defer wg.Done(); job() }); err != nil {
			return err
		}
	}
	wg.Wait()
	return nil
}
