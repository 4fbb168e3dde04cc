package ignoreddone

// An empty case belongs to a channel that is sent to and never closed.

import "context"

type Painter struct{ kick chan struct{} }

func NewPainter() *Painter { return &Painter{make(chan struct{}, 1)} }

func (p *Painter) Invalidate() {
	select {
	case p.kick <- struct{}{}:
	default:
	}
}

func (p *Painter) Run(ctx context.Context, paint func()) {
	for {
		paint()
		select {
		case <-p.kick:
		case <-ctx.Done():
			return
		}
	}
}
