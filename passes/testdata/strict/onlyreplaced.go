package strict

// Each call stops the one before, and the last is most often meant to run until the program ends.

import "context"

type Preview struct{ stop context.CancelFunc }

func (p *Preview) Show(page int, render func(context.Context, int)) {
	if p.stop != nil {
		p.stop()
	}
	ctx, cancel := context.WithCancel(context.Background())
	p.stop = cancel // want `except to replace it.*uncancelled`
	go render(ctx, page)
}

type PreviewFixed struct{ stop context.CancelFunc }

func (p *PreviewFixed) Show(page int, render func(context.Context, int)) {
	p.Close()
	ctx, cancel := context.WithCancel(context.Background())
	p.stop = cancel
	go render(ctx, page)
}

func (p *PreviewFixed) Close() {
	if p.stop != nil {
		p.stop()
	}
}
