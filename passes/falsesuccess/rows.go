package falsesuccess

import (
	"go/token"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/lower"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
)

// rows is a loop over a query's rows that is followed by success, with no call of Err. Next gives false once the context has ended.
var rows = judge.Form{
	Name: "rows",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		for _, next := range f.All(flow.Call) {
			if models.Member(next.Name) != "Next" || len(next.Args) != 1 || next.Loop == nil || !next.Local() {
				continue
			}
			owners := next.Args[0].Solid().Owners() // a library may embed another's rows
			result := owners[len(owners)-1].Solid()
			if result.Kind != flow.Result || !advancesRows(f, next, result.Node) {
				continue
			}
			if len(lifetime.Given(result.Node)) == 0 || !flow.Own(result.Node, next) {
				continue
			}
			ctx := lifetime.Given(result.Node)[0]
			ret := succeedsUnchecked(next, result, ctx)
			if ret == nil {
				continue
			}
			found := f.Suspect(next.Pos(), "%s also gives false when %s ends, and nothing checks Err after the loop, so part of the rows can pass for all of them", f.Callee(next.Pos()), f.ContextName(ctx)).
				Step(result.Node, "the rows depend on the context").Step(next, "the loop can stop early here").Step(ret.Node, "and no error says so").
				Advise("check %s.Err() after the loop", f.Subject(next, "rows")).
				Along(ret).Needs(f.CanEnd(ctx, judge.MidRun), f.EndsWhileWanted(ctx), f.IsLazy(result.Node))
			if next.Frame.Own { // a shared helper is reported once, so one caller cannot excuse it
				found.Needs(f.Trusted(next.Task, ctx), f.TakesEffect(result.Node, ctx), f.Spoils(result.Node, next.Task.Nodes))
			}
		}
	},
}

// advancesRows reports whether a call of Next is that of a query's rows, which an interface may hide.
func advancesRows(f *judge.Function, next, query *flow.Node) bool {
	if models.AdvancesRows(next.Name) {
		return true
	}
	receiver := f.Source.ReceiverType(next.Pos())
	return lower.AdvancesAbstractRows(receiver, "Next") && (lower.HasErr(receiver) || query.Model.Has(models.Bound))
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
		if !lifetime.ReturnsError(frame) {
			return true
		}
		fails := p.Truth(lastOf(p.Args))
		return fails == flow.No || fails == flow.Maybe && isOfOtherWork(p.Value(lastOf(p.Args)), next)
	}
	isRows := func(v *flow.Value) bool {
		return v != nil && (v.Holds(rows) || slices.ContainsFunc(v.Owners(), rows.MayBe))
	}
	watches := func(n *flow.Node) bool { return lifetime.Watches(n, ctx) }
	notices := func(p *flow.Path) bool {
		switch {
		case p.Node == next, p.Model.Has(models.Draws), findsEnough(p.Node, next):
			return true
		case p.Op == flow.Defer, lifetime.Closes(p.Node):
			return false
		}
		if callee := p.Frame.Entered(); callee != nil && callee != p.Before.Frame.Entered() && !next.Frame.Inside(callee) {
			if lifetime.ReturnsError(callee) && lifetime.Any(callee.During(p.Task), watches) {
				return true // as a call that is not looked into would
			}
		}
		asksRows := lifetime.Releases(p.Node) && slices.ContainsFunc(p.Operands(), isRows)
		return asksRows || watches(p.Node) || p.Context() != nil || p.Model.Effect == models.Err
	}
	if len(frame.Func.Results) == 1 && lifetime.ReturnsError(frame) && failsForMissingRow(next, succeeds) {
		return nil // it only checks that certain rows are there
	}
	ret := flow.From(next).Granting(next.Results[0], flow.No).Search(succeeds, notices)
	if ret == nil || leavesOwner(ret, rows) {
		return ret
	}
	// Rows that a function is given are their owner's to check.
	ownerSucceeds := func(p *flow.Path) bool { return leavesOwner(p, rows) && frame.Inside(p.Frame) && !lifetime.Failed(p) }
	if ret.Search(ownerSucceeds, notices) == nil {
		return nil
	}
	return ret
}

// leavesOwner reports whether a path returns from the function that has made the query, or ends its task.
func leavesOwner(p *flow.Path, rows *flow.Value) bool {
	return p.Ends() || p.Op == flow.Return && p.Frame == p.Frame.Owner() && rows.Node.Frame.Inside(p.Frame)
}

// findsEnough reports whether n finds that the loop has gathered as many rows as were asked for, so that none is missing.
func findsEnough(n, next *flow.Node) bool {
	if n.Op != flow.Assume || n.Obj.Kind != flow.Compare {
		return false
	}
	count, wanted := n.Obj.Args[0], n.Obj.Args[1]
	isOrdered := n.Obj.Int == int64(token.LSS)
	if _, isFixed := wanted.Constant(); isFixed || wanted.Counts() || n.Holds == isOrdered || count.Kind != flow.Len {
		return false
	}
	gathered := count.Args[0]
	return gathered.Kind == flow.Choice && lifetime.Any(next.Loop.Agains, gathered.ChosenBy)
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
