package ignoreddone

// A helper says whether the signal came or the context ended, and its caller does not listen.

import "context"

type Replica struct {
	synced chan struct{}
	Read   func(key string) (string, error)
}

func (r *Replica) AwaitSync(ctx context.Context) error {
	select {
	case <-r.synced:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (r *Replica) Get(ctx context.Context, key string) (string, error) {
	r.AwaitSync(ctx) // want `not acted on.*ignoreddone`
	return r.Read(key)
}

func (r *Replica) GetFixed(ctx context.Context, key string) (string, error) {
	if err := r.AwaitSync(ctx); err != nil {
		return "", err
	}
	return r.Read(key)
}
