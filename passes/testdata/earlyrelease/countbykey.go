package earlyrelease

// The count is an entry of a map, and a watcher lowers it.

import (
	"context"
	"sync"
	"time"
)

type Accounts struct {
	mu      sync.Mutex
	most    int
	running map[string]int
}

func (a *Accounts) enter(id string) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.running[id] >= a.most {
		return false
	}
	if a.running == nil {
		a.running = map[string]int{}
	}
	a.running[id]++
	return true
}

func (a *Accounts) exit(id string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.running[id]--
}

func (a *Accounts) Launch(ctx context.Context, id string, query func(context.Context)) {
	if !a.enter(id) {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	go func() {
		<-ctx.Done()
		a.exit(id) // want `by a watcher.*earlyrelease`
	}()
	go func() { defer cancel(); query(ctx) }()
}

func (a *Accounts) LaunchFixed(ctx context.Context, id string, query func(context.Context)) {
	if !a.enter(id) {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	go func() { defer a.exit(id); defer cancel(); query(ctx) }()
}
