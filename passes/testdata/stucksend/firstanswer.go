package stucksend

// A collector leaves at the first error, and cancels the goroutines that have yet to answer.

import "context"

func WarmAll(ctx context.Context, hosts []string, warm func(context.Context, string) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	outcomes := make(chan error)
	for _, host := range hosts {
		go func() { outcomes <- warm(ctx, host) }() // want `earlier answer.*stucksend`
	}
	for range hosts {
		if err := <-outcomes; err != nil {
			return err
		}
	}
	return nil
}

func WarmAllFixed(ctx context.Context, hosts []string, warm func(context.Context, string) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	outcomes := make(chan error, len(hosts))
	for _, host := range hosts {
		go func() { outcomes <- warm(ctx, host) }()
	}
	for range hosts {
		if err := <-outcomes; err != nil {
			return err
		}
	}
	return nil
}

func WarmPair(ctx context.Context, left, right func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	outcomes := make(chan error, 1)
	go func() { outcomes <- left(ctx) }()
	go func() { outcomes <- right(ctx) }()
	for range 2 {
		if err := <-outcomes; err != nil {
			return err
		}
	}
	return nil
}
