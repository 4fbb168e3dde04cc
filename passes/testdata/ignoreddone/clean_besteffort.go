package ignoreddone

// A progress message is skipped on cancellation.

import (
	"context"
	"log"
)

func Backup(ctx context.Context, progress chan<- string, save func(context.Context) error) error {
	err := save(ctx)
	select {
	case progress <- "finished":
	case <-ctx.Done():
	}
	log.Print("backup: ", err)
	return err
}
