package right

import (
	"context"
	"sync"
	"time"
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
		// The load belongs to no caller, so it has a limit of its own.
		shared, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
		defer cancel()
		s.value, s.err = s.Load(shared)
	})
	return s.value, s.err
}
