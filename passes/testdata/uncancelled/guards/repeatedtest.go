package guards

import (
	"context"
	"errors"
)

var errStale = errors.New("stale")

// The second comparison is of the same error as the first, and goes the same way.
func ComparesErrorTwice(ctx context.Context, load, reload func() error, use func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx) // go vet is wrong: its path contradicts itself
	err := load()
	if err == errStale {
		err = reload()
		if err == errStale {
			cancel()
		}
	}
	if err == errStale {
		return err
	}
	defer cancel()
	return use(ctx)
}
