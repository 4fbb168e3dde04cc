package sharedcancel

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// client is a client, token source or helper process that is cached for later callers, and holds one caller's context.
var client = judge.Form{
	Name: "client",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		for _, keep := range keepings(f) {
			kept := keep.Val.Solid()
			if !keep.Frame.Own || !keep.Task.Frame().Own {
				continue
			}
			if kept.Class == sketch.Context || kept.Class.Callable() {
				continue // whoever keeps a context itself knows whose it is
			}
			holder, ctx := heldContext(f, keep, kept)
			if ctx == nil {
				continue
			}
			name := f.ContextName(ctx)
			f.Suspect(keep.Pos(), "what is kept here for later calls holds this caller's %s, so it stops working when that ends", name).
				StepAt(ctx.Pos, "this context belongs to one call").StepAt(holder.Pos, "it is built in here").Step(keep, "and outlives the call here").
				Advise("build it on context.WithoutCancel(%s), or on a context that lives as long as it does", name).
				Needs(f.CanEnd(ctx, judge.MidRun), f.ServesOneCall(ctx))
		}
	},
}

// heldContext returns the part of what is kept that goes on using the caller's context, and that context; or nil.
func heldContext(f *judge.Function, keep *flow.Node, kept *flow.Value) (holder, ctx *flow.Value) {
	if startsHelper(f, keep, kept) {
		return kept, callersOwn(kept)
	}
	for _, part := range kept.Held() {
		switch ctx = callersOwn(part); {
		case ctx == nil:
		case part.Kind == flow.Result && part.Node.Model.Has(models.Renews):
			return part, ctx
		case kept.Kind != flow.Object || part.Class != sketch.Context:
		case isCache(f, keep) && lifetime.KeepsForLater(f.Graph, kept, part) && !isRebound(f, keep, ctx):
			return kept, ctx
		}
	}
	return nil, nil
}

// startsHelper reports whether a private function starts a command and keeps it, unless it has one already.
// The caller of an exported one means its context to govern the process.
func startsHelper(f *judge.Function, keep *flow.Node, command *flow.Value) bool {
	if command.Kind != flow.Result || f.IsExported() || !lifetime.IsStarted(f.Graph, command) {
		return false
	}
	miss := missAbove(keep, func(v *flow.Value) bool { return v.LivesAt(keep.Home()) })
	succeeds := func(p *flow.Path) bool { return p.Ends() && !lifetime.Failed(p) }
	return miss != nil && flow.From(lifetime.Sibling(miss)).Search(succeeds, nil) != nil
}

// isCache reports whether a store follows a miss, where a hit would have used what was there.
func isCache(f *judge.Function, keep *flow.Node) bool {
	if len(keep.Args) > 0 && keep.Args[0].Class != sketch.String && keep.Args[0].Kind != flow.Param {
		return false // later callers cannot know the key
	}
	if lifetime.Any(f.All(flow.Share), keep.Within) {
		return len(f.Func.Results) > 1
	}
	cached := func(v *flow.Value) bool { return v.Kind == flow.Content && v.LivesAt(keep.Home()) }
	miss := missAbove(keep, func(v *flow.Value) bool {
		return cached(v) || v.Kind == flow.Found && slices.ContainsFunc(v.Args, cached)
	})
	if miss == nil {
		return false
	}
	// A start that is refused, or does nothing, the second time is no cache.
	return lifetime.Any(lifetime.Sibling(miss).Following(), func(n *flow.Node) bool {
		givesOrUses := n.Op == flow.Return || n.Op == flow.Call && keep.Precedes(n)
		return givesOrUses && slices.ContainsFunc(n.Args, func(v *flow.Value) bool { return v.DependsOn(cached) })
	})
}

// isRebound reports whether a later caller gives its own context to what is already kept.
func isRebound(f *judge.Function, keep *flow.Node, ctx *flow.Value) bool {
	return lifetime.Any(f.Nodes, func(n *flow.Node) bool {
		args := n.Args
		if entered := n.Frame.Entered(); entered != nil {
			args = entered.Args
		}
		givesContext := len(args) > 1 && args[0].LivesAt(keep.Home()) && slices.Contains(args, ctx)
		return givesContext && !keep.Precedes(n) && !n.Precedes(keep)
	})
}
