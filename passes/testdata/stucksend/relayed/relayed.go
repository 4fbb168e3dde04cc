// Package relayed calls a method of a package that lies three imports away.
package relayed

import (
	"context"

	"example.com/shapes/stucksend/relayed/service"
)

func Count(ctx context.Context, s service.Service, word string) (int, error) {
	select {
	case n := <-s.Index("main").Count(word): // want `stucksend`
		return n, nil
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}
