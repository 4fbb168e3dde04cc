package main

import (
	"context"
	"log"
	"os"
	"time"
)

func init() {
	ctx, _ := context.WithCancel(context.Background()) // want `^warning.*discarded.*uncancelled`
	log.Print(ctx.Err())
}

func main() {
	ctx, _ := context.WithTimeout(context.Background(), time.Second) // want `^warning.*discarded.*uncancelled`
	ctx, cancel := context.WithCancel(ctx)
	if once(ctx) != nil {
		return // go vet says nothing of a return from main
	}
	cancel()
}

func once(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	if len(os.Args) < 2 {
		return os.ErrInvalid // want `^warning.*not cancelled.*uncancelled`
	}
	defer cancel()
	return ctx.Err()
}
