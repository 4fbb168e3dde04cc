package abandoned

// The polling goroutine watches nothing and outlives the wait.

import (
	"os"
	"time"
)

func AwaitFile(path string, limit time.Duration) error {
	found := make(chan struct{})
	go func() {
		for { // want `watching anything.*abandoned`
			if _, err := os.Stat(path); err == nil {
				close(found)
				return
			}
			time.Sleep(50 * time.Millisecond)
		}
	}()
	select {
	case <-found:
		return nil
	case <-time.After(limit):
		return os.ErrNotExist
	}
}

func AwaitFileFixed(path string, limit time.Duration) error {
	giveUp := time.After(limit)
	for {
		if _, err := os.Stat(path); err == nil {
			return nil
		}
		select {
		case <-time.After(50 * time.Millisecond):
		case <-giveUp:
			return os.ErrNotExist
		}
	}
}
