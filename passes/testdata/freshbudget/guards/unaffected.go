package guards

import (
	"context"
	"errors"
	"time"
)

// A message that is filed away is progress.
func FilesUntilTheLast(parts <-chan string, seen map[string]bool) error {
	for {
		select {
		case part := <-parts:
			if part == "" {
				return nil
			}
			seen[part] = true
		case <-time.After(time.Minute):
			return errors.New("stalled")
		}
	}
}

// The other timer is no quicker, so the timeout gets its turn.
func TimersOfOneLength(limit time.Duration, ready func() bool) error {
	for !ready() {
		select {
		case <-time.After(limit):
		case <-time.After(limit):
			return context.DeadlineExceeded
		}
	}
	return nil
}
