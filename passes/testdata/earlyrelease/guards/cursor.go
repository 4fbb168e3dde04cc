package guards

import "context"

// A cursor is compared with a limit, but nothing guards it: it counts no running work.
type Pager struct {
	page, pages int
	stop        context.CancelFunc
	load        func(context.Context)
}

func (p *Pager) Next(ctx context.Context) {
	if p.page < p.pages {
		p.page++
		ctx, p.stop = context.WithCancel(ctx)
		go p.load(ctx)
	}
}

func (p *Pager) Back() {
	p.stop()
	p.page--
}
