package variants

// The cleanup is the task's last statement, behind a loop or a callee that can fail.

import (
	"context"
	"encoding/json"
	"sync"
)

func CountsOffAfterLoop(data []byte, show func(string)) {
	var wg sync.WaitGroup
	wg.Add(1)
	go func() {
		var listing struct{ Names []string }
		if err := json.Unmarshal(data, &listing); err != nil {
			return // want `before its cleanup.*neverstarted`
		}
		for _, name := range listing.Names {
			show(name)
		}
		wg.Done()
	}()
	wg.Wait()
}

type Gauge struct {
	turn  chan struct{}
	login func(context.Context) error
	read  func(context.Context) error
}

func (g *Gauge) sample(ctx context.Context) error {
	g.turn <- struct{}{} // want `does not watch ctx.*uninterruptible`
	defer func() { <-g.turn }()
	if err := g.login(ctx); err != nil {
		return err
	}
	return g.read(ctx)
}

func CountsOffAfterCallee(ctx context.Context, g *Gauge) {
	var wg sync.WaitGroup
	wg.Add(1)
	go func() {
		if g.sample(ctx) != nil {
			return // want `before its cleanup.*neverstarted`
		}
		wg.Done()
	}()
	wg.Wait()
}
