package lib

// A token source that keeps the context it was made with.

import "context"

type Source struct {
	ctx  context.Context
	mint func(context.Context) (string, error)
}

func NewSource(ctx context.Context, mint func(context.Context) (string, error)) *Source {
	return &Source{ctx, mint}
}

func (s *Source) Token() (string, error) { return s.mint(s.ctx) }
