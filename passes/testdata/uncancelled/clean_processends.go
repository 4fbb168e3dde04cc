package uncancelled

// The paths that miss the cancel end the process.

import (
	"context"
	"log"
	"os"
	"os/signal"
)

func Command(check, run func(context.Context) error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	if err := check(ctx); err != nil {
		log.Fatal(err)
	}
	if err := run(ctx); err != nil {
		die(err)
		return
	}
	stop()
}

func die(err error) { log.Print(err); os.Exit(2) }
