package wrong

import (
	"context"
	"sync"
)

// A Setting is loaded on first use and kept for all callers.
type Setting struct {
	Load  func(context.Context) (string, error)
	once  sync.Once
	value string
	err   error
}

func (s *Setting) Get(ctx context.Context) (string, error) {
	s.once.Do(func() {
		s.value, s.err = s.Load(ctx) // the first caller's ctx decides for all
	})
	return s.value, s.err
}
