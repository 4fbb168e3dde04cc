// Package vetted holds what go vet's lostcancel reports, in places where the engine sees no harm, or nothing at all.
package vetted

import (
	"context"
	"log"
	"os"
	"time"
)

func Declares(parent context.Context, run func(context.Context) error) error {
	var ctx, cancel = context.WithCancel(parent)
	if err := run(ctx); err != nil {
		return err // want `^warning.*not cancelled.*uncancelled`
	}
	cancel()
	return nil
}

func WaitsForItsEnd(parent context.Context, done chan error) error {
	ctx, cancel := context.WithTimeout(parent, time.Minute)
	select {
	case <-ctx.Done():
		return ctx.Err() // want `^warning.*not cancelled.*uncancelled`
	case err := <-done:
		cancel()
		return err
	}
}

func DiscardsAndWaits(parent context.Context) {
	ctx, _ := context.WithTimeout(parent, time.Minute) // want `^warning.*discarded.*uncancelled`
	<-ctx.Done()
}

func DiscardsAndExits(parent context.Context, run func(context.Context) error) {
	ctx, _ := context.WithCancel(parent) // want `^warning.*discarded.*uncancelled`
	log.Fatal(run(ctx))
}

func DiscardsAndNeverReturns(parent context.Context, run func(context.Context)) {
	ctx, _ := context.WithCancel(parent) // want `^warning.*discarded.*uncancelled`
	go run(ctx)
	select {}
}

var exit = os.Exit

func ExitsThroughAVariable(parent context.Context, run func(context.Context) error) {
	ctx, cancel := context.WithCancel(parent) // go vet is wrong: the return cannot be reached
	if run(ctx) != nil {
		exit(1)
		return
	}
	cancel()
}

const tracing = false

func InDeadCode(parent context.Context, run func(context.Context)) {
	if tracing {
		ctx, _ := context.WithCancel(parent) // want `^warning.*discarded.*uncancelled`
		run(ctx)
	}
}

var Hooks = map[string]func(context.Context, bool) error{
	"probe": func(parent context.Context, skip bool) error {
		ctx, cancel := context.WithCancel(parent)
		if skip {
			return nil // want `^warning.*not cancelled.*uncancelled`
		}
		defer cancel()
		return ctx.Err()
	},
}

var _ = func(parent context.Context) context.Context {
	ctx, _ := context.WithCancel(parent) // want `^warning.*discarded.*uncancelled`
	return ctx
}

func _(parent context.Context) context.Context {
	ctx, _ := context.WithCancel(parent) // want `^warning.*discarded.*uncancelled`
	return ctx
}

func InALiteralThatIsNeverCalled(parent context.Context) {
	_ = func() context.Context {
		ctx, _ := context.WithCancel(parent) // want `^warning.*discarded.*uncancelled`
		return ctx
	}
}

func CancelsTheParentOfAPart(parent context.Context, run func(context.Context) error) {
	ctx, cancel := context.WithCancel(parent)
	defer cancel()
	part(ctx, run)
}

func part(parent context.Context, run func(context.Context) error) {
	ctx, cancel := context.WithTimeout(parent, time.Minute)
	if run(ctx) != nil {
		return // want `^warning.*not cancelled.*uncancelled`
	}
	cancel()
}

func HandsOnOnlyTheParent(parent context.Context) (context.Context, context.CancelFunc) {
	outer, cancel := context.WithCancel(parent)
	inner, _ := context.WithTimeout(outer, time.Minute) // want `^warning.*discarded.*uncancelled`
	return inner, cancel
}

func CancelsTheParentOnOnePath(parent context.Context, run func(context.Context) error) error {
	outer, cancel := context.WithCancel(parent)
	inner, _ := context.WithTimeout(outer, time.Minute) // want `^warning.*discarded.*uncancelled`
	if err := run(inner); err != nil {
		return err // want `^warning.*outer is not cancelled.*uncancelled`
	}
	cancel()
	return nil
}

func ReturnsAnother(parent context.Context) (ctx context.Context, cancel func()) {
	ctx, cancel = context.WithCancel(parent)
	return ctx, func() {} // want `^warning.*not cancelled.*uncancelled`
}

func DefersBeforeItIsMade(parent context.Context, run func(context.Context) error) error {
	ctx, cancel := parent, context.CancelFunc(func() {})
	defer func() { cancel() }()
	ctx, cancel = context.WithCancel(ctx) // go vet is wrong: the deferred literal calls it
	return run(ctx)
}

func TellsVet(parent context.Context) {
	ctx, _ := context.WithTimeout(parent, time.Minute) //nolint:govet
	<-ctx.Done()
}
