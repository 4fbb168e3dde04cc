package uncancelled

// The goroutine can return before it has deferred the cancel function.

import "context"

func Revalidate(life context.Context, changed func(context.Context) bool, pull func(context.Context)) {
	ctx, cancel := context.WithCancel(life)
	go func() {
		if !changed(ctx) {
			return // want `not cancelled on this path.*uncancelled`
		}
		defer cancel()
		pull(ctx)
	}()
}

func RevalidateFixed(life context.Context, changed func(context.Context) bool, pull func(context.Context)) {
	ctx, cancel := context.WithCancel(life)
	go func() {
		defer cancel()
		if changed(ctx) {
			pull(ctx)
		}
	}()
}
