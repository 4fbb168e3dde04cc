package falsesuccess

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
)

// rows is a loop over a query's rows that is followed by success, with no call of Err. Next gives false once the context has ended.
var rows = judge.Form{
	Name: "rows",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		for _, next := range f.All(flow.Call) {
			if !models.AdvancesRows(next.Name) || next.Loop == nil || !next.Local() {
				continue
			}
			owners := next.Args[0].Solid().Owners() // a library may embed another's rows
			result := owners[len(owners)-1].Solid()
			if result.Kind != flow.Result || len(lifetime.Given(result.Node)) == 0 || !flow.Own(result.Node, next) {
				continue
			}
			ctx := lifetime.Given(result.Node)[0]
			ret := succeedsUnchecked(next, result, ctx)
			if ret == nil {
				continue
			}
			f.Suspect(next.Pos(), "%s also gives false when %s ends, and nothing checks Err after the loop, so part of the rows can pass for all of them", f.Callee(next.Pos()), f.ContextName(ctx)).
				Step(result.Node, "the rows depend on the context").Step(next, "the loop can stop early here").Step(ret.Node, "and no error says so").
				Advise("check %s.Err() after the loop", f.Subject(next, "rows")).
				Along(ret).Needs(f.CanEnd(ctx, judge.MidRun), f.Trusted(next.Task))
		}
	},
}

// succeedsUnchecked returns the path on which the rows run out, and the function succeeds with nothing that would show why; or nil.
func succeedsUnchecked(next *flow.Node, rows, ctx *flow.Value) *flow.Path {
	frame := next.Frame.Owner()
	if !lifetime.ReturnsError(frame) && lifetime.Limit(ctx) == nil {
		return nil // it may only answer a client that has left
	}
	succeeds := func(p *flow.Path) bool {
		if p.Op != flow.Return || p.Frame != frame {
			return false
		}
		return !lifetime.ReturnsError(frame) || p.Truth(lastOf(p.Args)) == flow.No || isOfOtherWork(p.Value(lastOf(p.Args)), next)
	}
	isRows := func(v *flow.Value) bool {
		return v != nil && (v.Holds(rows) || slices.ContainsFunc(v.Owners(), rows.MayBe))
	}
	notices := func(p *flow.Path) bool {
		switch {
		case p.Node == next, p.Model.Has(models.Draws):
			return true
		case p.Op == flow.Defer, lifetime.Closes(p.Node):
			return false
		}
		asksRows := lifetime.Releases(p.Node) && slices.ContainsFunc(p.Operands(), isRows)
		return asksRows || lifetime.Watches(p.Node, ctx) || p.Context() != nil || p.Model.Effect == models.Err
	}
	if len(frame.Func.Results) == 1 && lifetime.ReturnsError(frame) && failsForMissingRow(next, succeeds) {
		return nil // it only checks that certain rows are there
	}
	return flow.From(next).Granting(next.Results[0], flow.No).Search(succeeds, notices)
}

// failsForMissingRow reports whether the loop fills a map, and the function fails if it then looks in vain for a key.
func failsForMissingRow(next *flow.Node, succeeds func(*flow.Path) bool) bool {
	puts := lifetime.Filter(next.Loop.Nodes(), lifetime.Is(flow.Put))
	isFilled := func(v *flow.Value) bool {
		return lifetime.Any(puts, func(put *flow.Node) bool { return put.Obj.MayBe(v) })
	}
	return lifetime.AnyBelow(next, func(n *flow.Node) bool {
		misses := n.Op == flow.Assume && !n.Holds && n.Obj.Kind == flow.Found && !next.Loop.Contains(n)
		return misses && n.Obj.DependsOn(isFilled) && flow.From(n).Search(succeeds, nil) == nil
	})
}

// isOfOtherWork reports whether an error is that of a call, after the loop, which knows nothing of the rows.
func isOfOtherWork(err *flow.Value, next *flow.Node) bool {
	return err.Kind == flow.Result && !err.Before(next) && !next.Loop.Contains(err.Node) && !lifetime.Reports(err.Node)
}
