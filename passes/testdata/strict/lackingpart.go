package strict

import (
	"context"
	"errors"
)

type Reel struct{ Path string }

type Studio struct {
	store  *Reel
	ctx    context.Context
	cancel context.CancelFunc
}

func (s *Studio) Teardown() {
	if s.store != nil {
		s.cancel()
	}
}

// The callee's test is for an owner that was never set up.
func OpensStudio(ctx context.Context, open func() *Reel, admit func() bool) (*Studio, error) {
	ctx, cancel := context.WithCancel(ctx)
	s := &Studio{store: open(), ctx: ctx, cancel: cancel}
	if !admit() {
		s.Teardown()
		return nil, errors.New("full") // want `not cancelled on this path.*uncancelled`
	}
	return s, nil
}
