package main

import "context"

// A program's own worker is often meant to run until the process ends.
func work(ctx context.Context, step func(context.Context)) {
	for { // want `never checks ctx.*uninterruptible`
		step(ctx)
	}
}

func main() {}
