package stillinuse

// The map is ranged over without the lock while the probes still write to it.

import (
	"context"
	"sync"
)

func TotalLoad(ctx context.Context, hosts []string, probe func(string) int) (total int) {
	var mu sync.Mutex
	loads, done := map[string]int{}, make(chan struct{})
	go func() {
		defer close(done)
		for _, host := range hosts {
			load := probe(host)
			mu.Lock()
			loads[host] = load
			mu.Unlock()
		}
	}()
	select {
	case <-done:
	case <-ctx.Done():
	}
	for _, load := range loads { // want `ranged over.*stillinuse`
		total += load
	}
	return total
}

func TotalLoadFixed(ctx context.Context, hosts []string, probe func(string) int) (total int) {
	var mu sync.Mutex
	loads, done := map[string]int{}, make(chan struct{})
	go func() {
		defer close(done)
		for _, host := range hosts {
			load := probe(host)
			mu.Lock()
			loads[host] = load
			mu.Unlock()
		}
	}()
	select {
	case <-done:
	case <-ctx.Done():
	}
	mu.Lock()
	defer mu.Unlock()
	for _, load := range loads {
		total += load
	}
	return total
}
