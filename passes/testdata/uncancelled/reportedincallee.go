package uncancelled

// A function that loses its own cancel function is reported, and its callers are not.

import "context"

func openLease(ctx context.Context, grant func(context.Context) error) (context.Context, context.CancelFunc, error) {
	ctx, cancel := context.WithCancel(ctx)
	if err := grant(ctx); err != nil {
		return nil, nil, err // want `uncancelled`
	}
	return ctx, cancel, nil
}

func UnderLease(ctx context.Context, grant, work func(context.Context) error) error {
	ctx, cancel, err := openLease(ctx, grant)
	if err != nil {
		return err
	}
	defer cancel()
	return work(ctx)
}
