package abandoned

// One caller's work runs on the context of the whole service.

import "context"

type Reports struct {
	Life  context.Context
	Build func(context.Context) error
}

func (r *Reports) Get(ctx context.Context) error {
	done := make(chan error, 1)
	go func() { done <- r.Build(r.Life) }() // want `outlives the call.*abandoned`
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

type ReportsFixed struct {
	Life  context.Context
	Build func(context.Context) error
}

func (r *ReportsFixed) Get(ctx context.Context) error {
	work, cancel := context.WithCancel(r.Life)
	defer cancel()
	done := make(chan error, 1)
	go func() { done <- r.Build(work) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
