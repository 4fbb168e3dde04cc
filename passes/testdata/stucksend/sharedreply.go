package stucksend

// One worker answers all its callers on the same channel.

import "context"

type Doubler struct {
	asks, answers chan int
	quit          chan struct{}
}

func NewDoubler() *Doubler {
	d := &Doubler{asks: make(chan int), answers: make(chan int), quit: make(chan struct{})}
	go d.serve()
	return d
}

func (d *Doubler) Close() { close(d.quit) }

func (d *Doubler) serve() {
	for {
		select {
		case n := <-d.asks:
			select {
			case d.answers <- 2 * n:
			case <-d.quit:
				return
			}
		case <-d.quit:
			return
		}
	}
}

func (d *Doubler) Double(ctx context.Context, n int) (int, error) {
	select {
	case d.asks <- n:
	case <-ctx.Done():
		return 0, ctx.Err()
	}
	select {
	case answer := <-d.answers:
		return answer, nil
	case <-ctx.Done(): // want `left untaken.*stucksend`
		return 0, ctx.Err()
	}
}

func (d *Doubler) DoubleToTheEnd(ctx context.Context, n int) (int, error) {
	select {
	case d.asks <- n:
	case <-ctx.Done():
		return 0, ctx.Err()
	}
	select {
	case answer := <-d.answers:
		return answer, nil
	case <-d.quit:
		return 0, context.Canceled
	}
}
