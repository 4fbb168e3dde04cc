package main

import (
	"os"
	"sync"
)

var running sync.WaitGroup

// The count is lost only as the process ends.
func main() {
	running.Add(1)
	if os.Chdir("work") != nil {
		return
	}
	go func() {
		defer running.Done()
		os.Remove("lock")
	}()
	running.Wait()
}
