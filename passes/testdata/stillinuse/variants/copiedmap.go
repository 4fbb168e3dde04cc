package variants

import (
	"context"
	"maps"
	"sync"
)

func CopiesMapWithoutLock(ctx context.Context, weigh func() int) map[string]int {
	var mu sync.Mutex
	weights, done := map[string]int{}, make(chan struct{})
	go func() {
		defer close(done)
		grams := weigh()
		mu.Lock()
		weights["parcel"] = grams
		mu.Unlock()
	}()
	select {
	case <-done:
	case <-ctx.Done():
	}
	return maps.Clone(weights) // want `a map is read.*stillinuse`
}

func CopiesMapUnderLock(ctx context.Context, weigh func() int) map[string]int {
	var mu sync.Mutex
	weights, done := map[string]int{}, make(chan struct{})
	go func() {
		defer close(done)
		grams := weigh()
		mu.Lock()
		weights["parcel"] = grams
		mu.Unlock()
	}()
	select {
	case <-done:
	case <-ctx.Done():
	}
	mu.Lock()
	defer mu.Unlock()
	return maps.Clone(weights)
}
