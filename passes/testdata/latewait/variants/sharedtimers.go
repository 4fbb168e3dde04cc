package variants

// Several goroutines wait for the one tick of a timer.

import (
	"context"
	"errors"
	"log"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

func TwoGoroutinesOneTimer(stdout, stderr <-chan struct{}) {
	limit := time.NewTimer(time.Second)
	defer limit.Stop()
	var wg sync.WaitGroup
	wg.Go(func() {
		select {
		case <-stdout:
		case <-limit.C:
			log.Print("stdout is still open")
		}
	})
	wg.Go(func() {
		select {
		case <-stderr:
		case <-limit.C: // want `fires once.*latewait`
			log.Print("stderr is still open")
		}
	})
	wg.Wait()
}

func GroupDoesNotWatchItsContext(ctx context.Context, acks []chan struct{}) error {
	limit := time.After(time.Second)
	g, _ := errgroup.WithContext(ctx)
	for _, ack := range acks {
		g.Go(func() error {
			select {
			case <-ack:
				return nil
			case <-limit: // want `fires once.*latewait`
				return errors.New("no acknowledgement")
			}
		})
	}
	return g.Wait()
}
