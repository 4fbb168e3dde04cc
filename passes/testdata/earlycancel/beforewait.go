package earlycancel

// The cancel and the wait are the wrong way round.

import (
	"context"
	"log"
	"sync"
	"time"
)

type greeter interface {
	Greet(context.Context, string) error
}

func GreetAll(ctx context.Context, g greeter, names <-chan string) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	var wg sync.WaitGroup
	for name := range names {
		wg.Add(1)
		go func() {
			defer wg.Done()
			log.Print(g.Greet(ctx, name))
		}()
	}
	cancel() // want `cancelled before the wait.*earlycancel`
	wg.Wait()
}

func GreetAllThenCancel(ctx context.Context, g greeter, names []string) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	var wg sync.WaitGroup
	for _, name := range names {
		wg.Add(1)
		go func() {
			defer wg.Done()
			log.Print(g.Greet(ctx, name))
		}()
	}
	wg.Wait()
	cancel()
}

func GreetAny(ctx context.Context, g greeter) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	var wg sync.WaitGroup
	outcomes := make(chan error, 2)
	for _, name := range [2]string{"near", "far"} {
		wg.Add(1)
		go func() {
			defer wg.Done()
			outcomes <- g.Greet(ctx, name)
		}()
	}
	first := <-outcomes
	cancel()
	wg.Wait()
	return first
}

func GreetUnlessTold(ctx context.Context, g greeter, skip <-chan struct{}) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	var wg sync.WaitGroup
	wg.Add(1)
	go func() {
		defer wg.Done()
		log.Print(g.Greet(ctx, "all"))
	}()
	select {
	case <-skip:
	default:
		wg.Wait()
	}
	cancel()
	wg.Wait()
}
