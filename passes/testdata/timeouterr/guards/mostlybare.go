package guards

import (
	"context"
	"net/http"

	"example.com/shapes/timeouterr/lib"
)

func LibraryWrapsOnlyOneWay(ctx context.Context, apply, undo func(context.Context) error) bool {
	return lib.Migrate(ctx, apply, undo) == context.DeadlineExceeded
}

func RequestWithoutContextIsNeverCancelled(url string) bool {
	_, err := http.Head(url)
	return err == context.Canceled
}
