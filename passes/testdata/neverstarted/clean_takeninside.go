package neverstarted

// The task takes the lock itself, so a refusal leaves nothing held.

import (
	"sync"

	"example.com/shapes/neverstarted/lib"
)

type Gauge struct {
	mu    sync.Mutex
	total int
}

func (g *Gauge) AddLater(crew *lib.Crew, n int) {
	crew.Offer(func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.total += n
	})
}
