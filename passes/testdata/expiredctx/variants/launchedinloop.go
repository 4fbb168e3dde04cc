package variants

import "context"

func LaunchesUnderCancelledContext(parent context.Context, turns []int, play func(context.Context), pause func()) {
	ctx, cancel := context.WithCancel(parent)
	defer cancel()
	run := func(ctx context.Context) { play(ctx) }
	for range turns {
		go run(ctx) // want `an earlier pass has cancelled.*expiredctx`
		pause()
		cancel()
	}
}
