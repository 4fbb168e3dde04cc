package uninterruptible

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// daemon is an endless loop in package main that passes its context on. It is most often meant to run until the process ends.
var daemon = judge.Form{
	Name: "daemon",
	Harm: judge.SlowShutdown,
	Find: func(f *judge.Function) {
		for _, loop := range f.Loops {
			if ctx := loopContext(f, loop); ctx != nil && isEndless(f, loop, ctx) && isDaemon(f, loop, ctx) {
				suspectLoop(f, loop, ctx)
			}
		}
	},
}

func isDaemon(f *judge.Function, loop *flow.Loop, ctx *flow.Value) bool {
	if f.Source.Types.Name() != "main" || isDeaf(loop, ctx) {
		return false
	}
	return !lifetime.Any(loop.Nodes(), isLongPause) && !lifetime.SeenToExpire(f.Graph, ctx)
}
