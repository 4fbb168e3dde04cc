package variants

import (
	"context"
	"time"

	"example.com/shapes/latewait/lib"
)

func SearchAndCollect(ctx context.Context, s *lib.Search, term string, look func(string) int) int {
	terms, found := make(chan string, 1), make(chan int, 1)
	defer close(terms)
	go func() {
		for term := range terms {
			found <- look(term)
		}
	}()
	terms <- term
	s.Limit(ctx, 1)
	return <-found
}

// If begin fails, the first receive is the one that hangs.
func BeginAndFinish(begin func() error, stop func(), ready <-chan struct{}) error {
	begun, finished := make(chan struct{}, 1), make(chan struct{}, 1)
	go func() {
		if begin() != nil {
			return // want `the wait for begun never ends.*neverstarted`
		}
		begun <- struct{}{}
		finished <- struct{}{}
	}()
	<-begun
	select {
	case <-ready:
		return nil
	case <-time.After(time.Second):
		stop()
		<-finished
		return context.DeadlineExceeded
	}
}
