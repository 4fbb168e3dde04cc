package timeouterr

// The bare error is compared before the same variable is wrapped.

import (
	"context"
	"fmt"
	"log"

	"example.com/shapes/timeouterr/lib"
	"golang.org/x/sync/semaphore"
)

func Seat(ctx context.Context, seats *semaphore.Weighted) error {
	err := lib.Bare(ctx, seats)
	if err == context.Canceled {
		log.Print("guest left")
	}
	if err != nil {
		err = fmt.Errorf("seat: %w", err)
	}
	return err
}
