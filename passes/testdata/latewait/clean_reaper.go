package latewait

// The late receive is moved to a goroutine that nobody joins.

import (
	"context"
	"io"
)

func Borrow(ctx context.Context, open func() io.Closer) (io.Closer, error) {
	got := make(chan io.Closer, 1)
	go func() { got <- open() }()
	select {
	case c := <-got:
		return c, nil
	case <-ctx.Done():
		go func() { (<-got).Close() }()
		return nil, ctx.Err()
	}
}
