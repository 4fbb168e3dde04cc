package sharedcancel

// A cached token source keeps the context of the request that created it.

import (
	"context"
	"sync"

	"example.com/shapes/sharedcancel/lib"
)

type Signer struct {
	Mint func(context.Context) (string, error)
	mu   sync.Mutex
	src  *lib.Source
}

func (s *Signer) Token(ctx context.Context) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.src == nil {
		s.src = lib.NewSource(ctx, s.Mint) // want `kept here.*sharedcancel`
	}
	return s.src.Token()
}

type SignerFixed struct {
	Mint func(context.Context) (string, error)
	mu   sync.Mutex
	src  *lib.Source
}

func (s *SignerFixed) Token(ctx context.Context) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.src == nil {
		s.src = lib.NewSource(context.WithoutCancel(ctx), s.Mint)
	}
	return s.src.Token()
}
