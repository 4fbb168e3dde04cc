package variants

import "context"

type Sampler struct{ stop context.CancelFunc }

func sample(ctx context.Context) { <-ctx.Done() }

func NewSampler() *Sampler {
	ctx, cancel := context.WithCancel(context.Background())
	go sample(ctx)
	return &Sampler{cancel} // want `except to replace it.*uncancelled`
}

func (s *Sampler) Restart() {
	s.stop()
	ctx, cancel := context.WithCancel(context.Background())
	s.stop = cancel
	go sample(ctx)
}
