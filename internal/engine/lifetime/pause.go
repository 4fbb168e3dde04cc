package lifetime

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
)

// IsLastPause reports whether, once ctx has ended, a loop notices before it comes to this pause again.
func IsLastPause(pause *flow.Node, ctx *flow.Value) bool {
	type question struct {
		pause *flow.Node
		ctx   *flow.Value
	}
	leaves := func(arm *flow.Node) bool { return Watches(arm, ctx) && flow.From(arm).Reach(pause, nil) == nil }
	notices := func(p *flow.Path) bool {
		if p.Op == flow.Wait {
			return Any(p.Arms, leaves)
		}
		if packsAway(p.Node, ctx) && Any(pause.Loop.Exits(), (*flow.Node).AssumesFailure) {
			return true // any later call may fail for it
		}
		failure := failureUnder(p.Node, ctx)
		// Where only some errors are tried again, that of the context is taken not to be among them.
		sorts := func(q *flow.Path) bool {
			return q.Op == flow.Assume && q.Obj != failure && q.Obj.DependsOn(failure.MayBe)
		}
		return failure != nil && p.Granting(failure, flow.Yes).Reach(pause, sorts) == nil
	}
	isOver := func(p *flow.Path) bool { return !outermost(pause.Loop).Contains(p.Node) || notices(p) }
	return flow.Remember(pause.Graph(), question{pause, ctx}, func() bool {
		return checksFirst(pause.Loop, ctx) || flow.From(pause).Supposing(ctx).Reach(pause, isOver) == nil
	})
}

// packsAway reports whether n gives ctx to unseen code inside something else, such as an option.
func packsAway(n *flow.Node, ctx *flow.Value) bool {
	return Unseen(n) && len(Given(n)) == 0 && MayWatch(n, ctx)
}

// checksFirst reports whether a pass of the loop that starts after the end of ctx comes to no pause.
func checksFirst(loop *flow.Loop, ctx *flow.Value) bool {
	leaves := func(p *flow.Path) bool { return !loop.Contains(p.Node) }
	return flow.From(loop.Head).Supposing(ctx).Search(At(Pauses), leaves) == nil
}

func outermost(loop *flow.Loop) *flow.Loop {
	for loop.Outer != nil {
		loop = loop.Outer
	}
	return loop
}

// failureUnder returns the error of a call, unseen or just returning, that was given ctx; or nil.
func failureUnder(n *flow.Node, ctx *flow.Value) *flow.Value {
	if MayWatch(n, ctx) {
		return Failure(n)
	}
	f := n.Frame
	leavesCallee := n.Op == flow.Return && f == f.Entered()
	if leavesCallee && ReturnsError(f) && slices.ContainsFunc(f.Args, ctx.MayBe) {
		return f.Results[len(f.Results)-1]
	}
	return nil
}
