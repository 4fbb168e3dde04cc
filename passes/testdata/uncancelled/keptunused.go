package uncancelled

// A cancel function is kept, and nothing calls it once its owner has started.

import "context"

type Sweeper struct {
	life context.Context
	end  context.CancelFunc
}

func NewSweeper() *Sweeper {
	life, end := context.WithCancel(context.Background())
	return &Sweeper{life, end} // want `nothing calls.*uncancelled`
}

func (s *Sweeper) Start(sweep func(context.Context)) { go sweep(s.life) }

type Shadower struct{ end context.CancelFunc }

func (m *Shadower) Start(ctx context.Context, check func() error, follow func(context.Context)) error {
	ctx, cancel := context.WithCancel(ctx)
	m.end = cancel // want `nothing calls.*uncancelled`
	if err := check(); err != nil {
		cancel()
		return err
	}
	go follow(ctx)
	return nil
}

type ShadowerFixed struct{ end context.CancelFunc }

func (m *ShadowerFixed) Start(ctx context.Context, check func() error, follow func(context.Context)) error {
	ctx, cancel := context.WithCancel(ctx)
	m.end = cancel
	if err := check(); err != nil {
		cancel()
		return err
	}
	go follow(ctx)
	return nil
}

func (m *ShadowerFixed) Close() { m.end() }
