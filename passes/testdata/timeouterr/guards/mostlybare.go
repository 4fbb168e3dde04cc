package guards

import (
	"context"

	"example.com/shapes/timeouterr/lib"
)

func LibraryWrapsOnlyOneWay(ctx context.Context, apply, undo func(context.Context) error) bool {
	return lib.Migrate(ctx, apply, undo) == context.DeadlineExceeded
}
