package expiredctx

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// reused is a loop that cancels a context from outside it, and works under that in its next pass.
var reused = judge.Form{
	Name: "reused",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		reached := map[*flow.Node]bool{}
		for _, cancel := range slices.Backward(f.All(flow.Cancel)) {
			if !cancelsOuter(cancel) || reached[cancel] {
				continue
			}
			ctx := cancel.Obj.Args[0]
			for _, use := range usesInNextPass(cancel, reached) {
				f.Suspect(use.Site(), "an earlier pass has cancelled %s, so %s gives up at once", f.ContextName(ctx), f.Callee(use.Site())).
					Step(ctx.Node, "it is made only once").Step(cancel, "one pass cancels it here").Step(use.Node, "and the next needs a live one").
					Advise("make a context for each pass").CausedAt(cancel.Site()).About(cancel.Site()).
					Along(use).Needs(f.Heeds(use.Node))
			}
		}
	},
}

// cancelsOuter reports whether a pass of a loop cancels a context that the function has made before the loop.
func cancelsOuter(cancel *flow.Node) bool {
	if cancel.Loop == nil || cancel.Deferred != nil || cancel.Obj.Kind != flow.CancelFunc {
		return false
	}
	ctx := cancel.Obj.Args[0]
	return ctx.Node.Frame.Own && ctx.Node.Task == cancel.Task && !cancel.Loop.Renews(ctx)
}

// usesInNextPass returns the work under the cancelled context that comes before the cancel in its loop.
// It adds to reached the other calls of that cancel function that it passes, so that those need no search.
func usesInNextPass(cancel *flow.Node, reached map[*flow.Node]bool) (uses []*flow.Path) {
	ctx := cancel.Obj.Args[0]
	flow.From(cancel).Find(func(p *flow.Path) flow.Verdict {
		switch {
		case !cancel.Loop.Contains(p.Node), mayKnowOfCancel(p.Node):
			return flow.Stop
		case p.Op == flow.Cancel && p.Obj == cancel.Obj:
			reached[p.Node] = true
		case p.ID < cancel.ID && needs(p.Node, ctx):
			uses = append(uses, p)
		}
		return flow.Go
	})
	return uses
}

func needs(n *flow.Node, ctx *flow.Value) bool {
	if n.Op == flow.Spawn {
		return n.Started.Mode == flow.Goroutine && slices.Contains(n.Started.Frame().Args, ctx)
	}
	return lifetime.StartsWork(n) && slices.Contains(lifetime.Uses(n), ctx)
}

// mayKnowOfCancel reports whether n is how a loop goes on only to wind up: by a flag, a look at its state or a
// context, or by collecting the results of the work that it has cancelled.
func mayKnowOfCancel(n *flow.Node) bool {
	switch n.Op {
	case flow.Again:
		return n.SetsFlag()
	case flow.Recv:
		return n.Frame.Own && !n.Timed()
	}
	return lifetime.ReadsState(n)
}
