package variants

import "context"

// The waiter leaves on its owner's stop channel, and passes that on by cancelling.

type Indexer struct {
	quit    chan struct{}
	rebuild func(context.Context) error
}

func (x *Indexer) Stop() { close(x.quit) }

func (x *Indexer) CancelsAndLeaves() error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	built := make(chan error)
	go func() { built <- x.rebuild(ctx) }() // want `blocks for ever.*stucksend`
	select {
	case err := <-built:
		return err
	case <-x.quit:
		cancel()
		return context.Canceled
	}
}

func (x *Indexer) CancelsAndLeavesRoom() error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	built := make(chan error, 1)
	go func() { built <- x.rebuild(ctx) }()
	select {
	case err := <-built:
		return err
	case <-x.quit:
		cancel()
		return context.Canceled
	}
}

func (x *Indexer) CancelsAndCollects() error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	built := make(chan error)
	go func() { built <- x.rebuild(ctx) }()
	select {
	case err := <-built:
		return err
	case <-x.quit:
		cancel()
		return <-built
	}
}

func (x *Indexer) CancelsSenderThatWatches() error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	built := make(chan error)
	go func() {
		select {
		case built <- x.rebuild(ctx):
		case <-ctx.Done():
		}
	}()
	select {
	case err := <-built:
		return err
	case <-x.quit:
		cancel()
		return context.Canceled
	}
}

func (x *Indexer) CancelsAndKeepsWaiting() error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	built := make(chan error)
	go func() { built <- x.rebuild(ctx) }()
	for stopped := false; !stopped; {
		select {
		case err := <-built:
			return err
		case <-x.quit:
			cancel()
			stopped = true
		}
	}
	return <-built
}
