package uncancelled

// A cancel function is listed in another package's table, which calls it only to abort.

import (
	"context"

	"example.com/shapes/uncancelled/lib"
)

func DropsLeave(ctx context.Context, table *lib.Table, id string, run func(context.Context) error) error {
	ctx, _ = table.Enter(ctx, id) // want `discarded.*uncancelled`
	return run(ctx)
}

func SkipsLeave(ctx context.Context, table *lib.Table, id string, run func(context.Context) error) error {
	ctx, leave := table.Enter(ctx, id)
	if err := run(ctx); err != nil {
		return err // want `not cancelled on this path.*uncancelled`
	}
	leave()
	return nil
}

func Leaves(ctx context.Context, table *lib.Table, id string, run func(context.Context) error) error {
	ctx, leave := table.Enter(ctx, id)
	defer leave()
	return run(ctx)
}

func OnlyUnlists(ctx context.Context, table *lib.Table, id string, run func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	table.Add(id, cancel)
	defer table.Remove(id) // want `without its cancel function being called.*uncancelled`
	return run(ctx)
}

func Aborts(ctx context.Context, table *lib.Table, id string, run func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	table.Add(id, cancel)
	defer table.Abort(id)
	return run(ctx)
}

func UnlistsLater(ctx context.Context, table *lib.Table, id string, run func(context.Context)) {
	ctx, cancel := context.WithCancel(ctx)
	table.Add(id, cancel)
	go func() {
		run(ctx)
		table.Remove(id) // want `without its cancel function being called.*uncancelled`
	}()
}

type Desk struct{ table *lib.Table }

func (d *Desk) Begin(ctx context.Context, id string) context.Context {
	ctx, cancel := context.WithCancel(ctx)
	d.table.Add(id, cancel)
	return ctx
}

func (d *Desk) Finish(id string) {
	d.table.Remove(id) // want `without its cancel function being called.*uncancelled`
}

func (d *Desk) Abort(id string) { d.table.Abort(id) }
