package lib

// These defects are reported here, and not again where another package calls them.

import (
	"context"
	"log"
	"sync"
	"time"
)

func Leader(ctx context.Context, votes <-chan string) string {
	elected := make(chan string, 1)
	go func() {
		select {
		case name := <-votes:
			elected <- name
		case <-ctx.Done():
		}
	}()
	return <-elected // want `without answering.*latewait`
}

func Quorum(acks []chan struct{}) {
	limit := time.After(time.Second)
	var wg sync.WaitGroup
	for _, ack := range acks {
		wg.Go(func() {
			select {
			case <-ack:
			case <-limit: // want `fires once.*latewait`
				log.Print("late")
			}
		})
	}
	wg.Wait()
}
