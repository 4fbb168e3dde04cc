package withheld

// With room in the channel, the send would not show that the caller is still there.

import "context"

func WorkFollowsTheSend(ctx context.Context, stage func(context.Context) error, publish func()) error {
	staged := make(chan error)
	go func() {
		staged <- stage(ctx) // want `stucksend`
		publish()
	}()
	select {
	case err := <-staged:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func SignalFollowsTheSend(ctx context.Context, stage func(context.Context) error, over chan<- struct{}) error {
	staged := make(chan error)
	go func() {
		defer close(over)
		staged <- stage(ctx) // want `stucksend`
	}()
	select {
	case err := <-staged:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func rendezvous() chan error { return make(chan error) }

func ChannelOfAHelper(ctx context.Context, stage func(context.Context) error) error {
	staged := rendezvous()
	go func() { staged <- stage(ctx) }() // want `stucksend`
	select {
	case err := <-staged:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
