package main

// Each of these functions runs a fixed number of times, on the way from main or from a command.

import (
	"context"
	"errors"
	"log"
	"os"

	"github.com/spf13/cobra"
)

var (
	Root context.Context
	Work func(context.Context) error
)

func main() {
	go func() { log.Print(inGoroutine(Root)) }()
	log.Print(run(Root), calledTwice(Root), loopsItself(Root))
}

func run(ctx context.Context) error { return errors.Join(setUp(ctx), calledTwice(ctx)) }

func setUp(ctx context.Context) error { return openStore(ctx) }

func openStore(ctx context.Context) error { return fourCallsDown(ctx) }

func migrate(cmd *cobra.Command) error { return underCommand(Root) }

func fourCallsDown(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	if err := Work(ctx); err != nil {
		return err // want `not cancelled on this path.*uncancelled`
	}
	cancel()
	return nil
}

func calledTwice(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	if err := Work(ctx); err != nil {
		return err // want `not cancelled on this path.*uncancelled`
	}
	cancel()
	return nil
}

func inGoroutine(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	if err := Work(ctx); err != nil {
		return err // want `not cancelled on this path.*uncancelled`
	}
	cancel()
	return nil
}

func underCommand(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	if err := Work(ctx); err != nil {
		return err // want `not cancelled on this path.*uncancelled`
	}
	cancel()
	return nil
}

func loopsItself(ctx context.Context) error {
	for len(os.Args) > 3 {
		os.Args = os.Args[1:]
	}
	ctx, cancel := context.WithCancel(ctx)
	if err := Work(ctx); err != nil {
		return err // want `not cancelled on this path.*uncancelled`
	}
	cancel()
	return nil
}
