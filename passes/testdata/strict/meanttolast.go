package strict

// The context costs nothing, or is meant to outlive the function.

import (
	"context"
	"database/sql"
	"time"
)

func NeverUsedOnThisPath(ready bool, run func(context.Context) error) error {
	ctx, cancel := context.WithCancel(context.Background())
	if !ready {
		return nil // want `not cancelled on this path.*uncancelled`
	}
	defer cancel()
	return run(ctx)
}

func TimersPileUpBriefly(rows *sql.Rows, put func(context.Context) error) {
	for rows.Next() {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel() // want `pile up.*uncancelled`
		put(ctx)
	}
}

func CancelsOnlyOnFailure(parent context.Context, open func(context.Context) error) (err error) {
	ctx, cancel := context.WithCancel(parent)
	defer func() {
		if err != nil {
			cancel()
		}
	}()
	err = open(ctx)
	return err // want `not cancelled on this path.*uncancelled`
}

func TellsVet(parent context.Context, run func(context.Context)) {
	//nolint:govet
	ctx, _ := context.WithCancel(parent) // want `is discarded.*uncancelled`
	go run(ctx)
}

func DismissesCancel(parent context.Context, open func(context.Context) error) error {
	ctx, cancel := context.WithCancel(parent)
	_ = cancel
	if err := open(ctx); err != nil {
		cancel()
		return err
	}
	return nil // want `not cancelled on this path.*uncancelled`
}

func install(parent context.Context, run func(context.Context)) (undo func()) {
	ctx, cancel := context.WithCancel(parent)
	go run(ctx)
	return func() { cancel() }
}

func DropsUndo(parent context.Context, run func(context.Context)) {
	install(parent, run)
} // want `not cancelled on this path.*uncancelled`

type Lease struct{ Kept bool }

func (l *Lease) CancelsUnlessKept(parent context.Context, run func(context.Context)) {
	ctx, cancel := context.WithCancel(parent)
	defer func() {
		if !l.Kept {
			cancel()
		}
	}()
	run(ctx)
} // want `not cancelled on this path.*uncancelled`

func ListIsNeverEmpty(parent context.Context, owners []func(context.CancelFunc), run func(context.Context)) {
	ctx, cancel := context.WithCancel(parent)
	for _, own := range owners {
		own(cancel)
	}
	run(ctx)
} // want `not cancelled on this path.*uncancelled`

func DiscardsCancelOfRoot(run func(context.Context) error) error {
	ctx, _ := context.WithCancel(context.Background()) // want `is discarded.*uncancelled`
	return run(ctx)
}
