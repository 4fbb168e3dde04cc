package ignoreddone

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// unready is a helper that waits for a signal or the context, says which came, and is not listened to.
var unready = judge.Form{
	Name: "unready",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) { findUnready(f, false) },
}

// grace is the same under a timeout of the function's own, which is most often a grace period.
var grace = judge.Form{
	Name: "grace",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) { findUnready(f, true) },
}

func findUnready(f *judge.Function, limited bool) {
	for _, arm := range notices(f) {
		if (lifetime.Limit(arm.Context()) != nil) != limited || !isUnheededWait(f, arm) {
			continue
		}
		if work := flow.From(arm).Search(needsReadiness, asksAgain); work != nil {
			suspectUnwaited(f, arm, work, harmfulEnding(arm.Context()))
		}
	}
}

func isUnheededWait(f *judge.Function, arm *flow.Node) bool {
	call := arm.Frame.Entered()
	isSignal := func(other *flow.Node) bool {
		return other.Op == flow.Recv && lifetime.Awaits(other) && other.Flags&sketch.Unused != 0
	}
	switch {
	case call == nil || len(call.Results) != 1 || arm.Deferred != nil:
		return false
	case len(arm.Wait.Arms) != 2 || !lifetime.Any(arm.Wait.Arms, isSignal):
		return false
	case !f.Source.IsStatement(call.Call):
		return false // the result is read, or dropped on purpose
	}
	// After a request to stop, the wait is only for a tidy end.
	return !lifetime.Any(arm.Task.Nodes, func(n *flow.Node) bool { return lifetime.Acts(n) && n.Precedes(arm) })
}

func needsReadiness(p *flow.Path) bool {
	tidies := lifetime.Closes(p.Node) || p.Deferred != nil
	return p.Frame.Own && lifetime.Works(p.Node) && !tidies
}

// asksAgain reports whether a path finds out by itself how the wait has ended.
func asksAgain(p *flow.Path) bool {
	return p.Context() != nil || p.Op == flow.Default || lifetime.ReadsState(p.Node)
}
