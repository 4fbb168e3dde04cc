package strict

import (
	"context"
	"time"
)

// Nobody waits for the goroutine that waits.
func ReapsInBackground(work func()) {
	go func() {
		done := make(chan struct{})
		go func() { defer close(done); work() }()
		select {
		case <-done:
		case <-time.After(time.Second):
			<-done // want `nothing has told the work.*latewait`
		}
	}()
}

type Journal struct{ Life context.Context }

// At shutdown, the write that is under way may finish.
func (j *Journal) FinishesWrite(write func() error) error {
	done := make(chan error, 1)
	go func() { done <- write() }()
	select {
	case err := <-done:
		return err
	case <-j.Life.Done():
		return <-done // want `nothing has told the work.*latewait`
	}
}
