package sites

import (
	"context"
	"sync"
	"time"
)

// A plant in these functions would be harmless, or would not compile.

func ParentCoversChild(work func(context.Context)) {
	parent, cancel := context.WithCancel(context.Background())
	defer cancel()
	child, stop := context.WithTimeout(parent, time.Second)
	defer stop()
	work(child)
}

func LoopHasAnotherExit(ctx context.Context, tick chan int) {
	for {
		select {
		case <-tick:
		case <-ctx.Done():
			return
		}
		if ctx.Err() != nil {
			break
		}
	}
}

func OnlyTheReturnUsesAVariable(ctx context.Context, values chan int) int {
	var last int
	for {
		select {
		case last = <-values:
		case <-ctx.Done():
			return last
		}
	}
}

func ResultIsAlwaysTaken(ctx context.Context, work func(context.Context) error) error {
	result := make(chan error, 1)
	go func() { result <- work(ctx) }()
	select {
	case err := <-result:
		return err
	case <-ctx.Done():
		return <-result
	}
}

// The goroutine takes the lock for itself, so the first Unlock is not one on its behalf.
func TaskLocksInItsDefer(mu *sync.Mutex, idle bool, work func()) {
	mu.Lock()
	if idle {
		mu.Unlock()
		return
	}
	mu.Unlock()
	go func() {
		defer func() {
			mu.Lock()
			defer mu.Unlock()
		}()
		work()
	}()
}
