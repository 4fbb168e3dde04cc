package lib

import (
	"sync"
	"time"
)

type Turbine struct {
	mu    sync.Mutex
	Valve interface{ Flow() bool }
	Trips map[string]bool
}

func (t *Turbine) Spin() {
	for t.Valve.Flow() {
		time.Sleep(time.Millisecond)
		t.mu.Lock()
		tripped := len(t.Trips) > 0
		t.mu.Unlock()
		if tripped {
			return
		}
	}
}

func (t *Turbine) Trip(why string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.Trips[why] = true
}
