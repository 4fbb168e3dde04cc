package main

// The program may go on calling each of these functions, so its losses add up.

import (
	"context"
	"log"
	"os"
)

var (
	Root context.Context
	Work func(context.Context) error
)

func main() {
	log.Print(run(Root), alsoFromHook(Root))
	onReload(func() { log.Print(fromCallback(Root)) })
	go func() {
		for range os.Args {
			log.Print(inLoopOfGoroutine(Root))
		}
	}()
	for range os.Args {
		log.Print(inLoop(Root))
		go func() { log.Print(inGoroutines(Root)) }()
	}
}

var onReload func(func())

func Hook() error { return alsoFromHook(Root) }

func run(ctx context.Context) error { return serve(ctx) }

func serve(ctx context.Context) error { return route(ctx) }

func route(ctx context.Context) error { return handle(ctx) }

func handle(ctx context.Context) error { return fiveCallsDown(ctx) }

func inLoop(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	if err := Work(ctx); err != nil {
		return err // want `not cancelled on this path.*uncancelled`
	}
	cancel()
	return nil
}

func inGoroutines(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	if err := Work(ctx); err != nil {
		return err // want `not cancelled on this path.*uncancelled`
	}
	cancel()
	return nil
}

func fromCallback(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	if err := Work(ctx); err != nil {
		return err // want `not cancelled on this path.*uncancelled`
	}
	cancel()
	return nil
}

func alsoFromHook(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	if err := Work(ctx); err != nil {
		return err // want `not cancelled on this path.*uncancelled`
	}
	cancel()
	return nil
}

func fiveCallsDown(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	if err := Work(ctx); err != nil {
		return err // want `not cancelled on this path.*uncancelled`
	}
	cancel()
	return nil
}

func inLoopOfGoroutine(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	if err := Work(ctx); err != nil {
		return err // want `not cancelled on this path.*uncancelled`
	}
	cancel()
	return nil
}
