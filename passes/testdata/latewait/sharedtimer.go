package latewait

// One timer is meant to limit many goroutines, and only one of them gets its tick.

import (
	"context"
	"log"
	"sync"
	"time"
)

func AwaitReplicas(acks []chan struct{}) {
	limit := time.After(5 * time.Second)
	var wg sync.WaitGroup
	for i, ack := range acks {
		wg.Go(func() {
			select {
			case <-ack:
			case <-limit: // want `fires once.*latewait`
				log.Printf("replica %d is late", i)
			}
		})
	}
	wg.Wait()
}

func AwaitReplicasFixed(acks []chan struct{}) {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	var wg sync.WaitGroup
	for i, ack := range acks {
		wg.Go(func() {
			select {
			case <-ack:
			case <-ctx.Done():
				log.Printf("replica %d is late", i)
			}
		})
	}
	wg.Wait()
}
