package strict

// What is built under its own timeout is kept for later callers.

import (
	"context"
	"time"
)

type Pool struct{ size int }

type Store struct {
	open func(context.Context) (*Pool, error)
	pool *Pool
}

func (s *Store) Connect(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	setup, cancel := context.WithTimeout(context.Background(), time.Minute) // want `freshbudget`
	defer cancel()
	pool, err := s.open(setup)
	if err != nil {
		return err
	}
	s.pool = pool
	return nil
}
