package lib

import "context"

// A Search remembers its first failure, and does nothing after it.
type Search struct {
	Err   error
	limit int
}

func (s *Search) Limit(ctx context.Context, n int) {
	select {
	case <-ctx.Done():
		s.Err = ctx.Err()
	default:
		s.limit = n
	}
}
