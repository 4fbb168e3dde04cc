package judge

import (
	"slices"
	"time"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// Lingers is TakesLong for a context that is not cancelled: does it stay for long, and hold on to anything?
// The path that loses it may be nil, and then stands for any.
func (f *Function) Lingers(derive *flow.Node, lost *flow.Path) Answer {
	parent := derive.Obj.Args[0]
	switch {
	case derive.Model.Has(models.Signals):
		return yes("The context goes on capturing signals.")
	case lost != nil && findsEnded(lost, parent):
		return no("Its parent has ended on this path, and the context with it.")
	case lost != nil && findsOwnerStopped(lost, parent):
		return no("This path is for when its owner stops, and whatever does that cancels the parent too.")
	case endsWithHandler(parent) && !goesRound(derive, lost):
		return no("Its parent ends as the handler returns.")
	case derive.Model.Has(models.Timed):
		return timerLingers(derive, lost)
	case isRequests(parent):
		return unknown("The context stays until the request ends.")
	}
	switch work := leftRunning(derive, lost); {
	case work != nil && !lifetime.CanEnd(parent):
		return yes("Nothing else can stop the goroutine that runs under the context.").shownAt(work.Site(), "this work runs under the context")
	case lifetime.Lifelong(parent):
		return yes("Its parent lasts as long as the service, and holds on to it.")
	case lifetime.CanEnd(parent):
		return unknown("The context stays as long as its parent does.")
	case lost == nil && isAwaitedElsewhere(derive.Obj):
		return unknown("The context is kept, and another function runs work that only its end can stop.")
	case lost == nil && isForgottenByStop(derive):
		return yes("Its owner runs work under the context, and has a method to stop that leaves it live.")
	case lost == nil:
	case lifetime.LeavesFailing(lost) && len(derive.Results[1].Homes()) > 0:
		return no("The context has no parent and no timer, and its owner fails before it starts work.")
	case lost.Passes(func(n *flow.Node) bool { return lifetime.MayWatch(n, derive.Obj) }):
		return unknown("Code that was given the context may still wait for its end.")
	}
	return no("The context has no parent and no timer, and no work is left under it.")
}

func timerLingers(derive *flow.Node, lost *flow.Path) Answer {
	switch {
	case lifetime.CanEnd(derive.Obj.Args[0]):
	case goesRound(derive, lost) && asksForMore(derive) && leftRunning(derive, lost) == nil:
		return no("The contexts hold only a timer each, and the loop ends with its input.")
	case lost != nil && lost.Passes(func(n *flow.Node) bool { return n.Op == flow.Defer && n.Carries(derive.Results[1]) }):
		return yes("The deferred call holds on to the context, even past its deadline.")
	case expiresSoon(derive):
		return no("The context has no parent, and ends by itself within %v.", tolerableWait)
	}
	return unknown("The context stays until its deadline.")
}

func expiresSoon(derive *flow.Node) bool {
	if derive.Val == nil {
		return false
	}
	limit, constant := derive.Val.Constant()
	return constant && time.Duration(limit) < tolerableWait
}

// findsEnded reports whether a path leaves by the branch that the code takes when a context has ended.
func findsEnded(lost *flow.Path, ctx *flow.Value) bool {
	outcome := lifetime.Outcome(lost)
	findsEnd := func(n *flow.Node) bool { return n.Context() != nil && n.Noticed() && n.Context().MayBe(ctx) }
	isItsError := func(v *flow.Value) bool { return v.Kind == flow.ContextErr && v.Args[0].MayBe(ctx) }
	// One return statement can be several events, one for each value that it gives.
	givesItsError := func(ret *flow.Node) bool {
		return ret.Pos() == outcome.Pos() && slices.ContainsFunc(ret.Args, func(result *flow.Value) bool { return slices.ContainsFunc(result.Alts(), isItsError) })
	}
	switch {
	case lifetime.Above(outcome, findsEnd) != nil:
		return true
	case !lifetime.Any(outcome.Graph().All(flow.Recv), findsEnd), !lifetime.Any(outcome.Graph().All(flow.Return), givesItsError):
		return false
	}
	// A branch that gives the context's error can serve both for its end, and for a flag that says the same.
	leavesOtherwise := func(n *flow.Node) bool {
		return flow.From(n).Search(func(p *flow.Path) bool { return p.Ends() && p.Pos() != outcome.Pos() }, nil) != nil
	}
	return lifetime.Any(outcome.Graph().All(flow.Recv), func(end *flow.Node) bool {
		isPoll := findsEnd(end) && !end.Wait.Blocks()
		return isPoll && end.Wait.Precedes(outcome) && !leavesOtherwise(end) && leavesOtherwise(end.Wait)
	})
}

func endsWithHandler(ctx *flow.Value) bool {
	return ctx.Kind == flow.Field && models.Of(ctx.Name).Has(models.EndsWithCall)
}

func isRequests(ctx *flow.Value) bool {
	return ctx.Kind == flow.Field && models.Of(ctx.Name).Effect == models.Ambient
}

// goesRound reports whether the context is lost by a loop's next pass.
func goesRound(derive *flow.Node, lost *flow.Path) bool {
	return derive.Loop != nil && (lost == nil || lost.Node == derive)
}

// asksForMore reports whether the loop round an event tests, before each pass, whether there is more to do.
func asksForMore(n *flow.Node) bool {
	return lifetime.Any(n.Loop.Exits(), func(exit *flow.Node) bool {
		isTest := exit.Op == flow.Assume && exit.Obj.Kind != flow.Found && exit.Obj.Class == sketch.Bool
		return isTest && lifetime.Sibling(exit).Dominates(n)
	})
}

// leftRunning returns the start of a goroutine that the path leaves running under the context, or nil.
func leftRunning(derive *flow.Node, lost *flow.Path) *flow.Node {
	work := lifetime.WorkUnder(derive.Obj)
	switch {
	case len(work) == 0, isNeverRead(derive.Obj):
		return nil
	case lost == nil:
		return work[0].Origin
	case len(work) == 1 && isOver(work[0], lost):
		return nil
	case lost.Passes(func(n *flow.Node) bool { return lifetime.StartsWorkUnder(n, derive.Obj) }):
		return work[0].Origin
	}
	return nil
}

// isOver reports whether a path waits for work that does one thing and returns.
func isOver(work *flow.Task, p *flow.Path) bool {
	inLoop := func(n *flow.Node) bool { return n.Loop != nil }
	joins := func(n *flow.Node) bool { return lifetime.Joins(n, work) && !inLoop(n) }
	return p.Passes(joins) && !inLoop(work.Origin) && !lifetime.Any(work.Nodes, inLoop)
}

// isNeverRead reports whether a context goes only to a field that no other function mentions.
func isNeverRead(ctx *flow.Value) bool {
	g, keepers := ctx.Node.Graph(), ctx.Keepers()
	if len(keepers) != 1 || keepers[0].Home() == "" {
		return false
	}
	users, all := g.Package.Users(keepers[0].Home())
	return all && len(users) == 1 && !lifetime.Any(g.Nodes, func(n *flow.Node) bool { return lifetime.Watches(n, ctx) })
}

// isAwaitedElsewhere reports whether a function that reads a context from where it is kept runs a goroutine or loop until it ends.
func isAwaitedElsewhere(ctx *flow.Value) bool {
	return anyReader(ctx, func(n *flow.Node, isKept func(*flow.Value) bool) bool {
		switch {
		case n.Task.Mode != flow.Goroutine && (n.Loop == nil || n.Op != flow.Recv):
			return false
		case n.Wait != nil && len(lifetime.Filter(n.Wait.Arms, lifetime.Stops)) > 1:
			return false
		}
		return slices.ContainsFunc(lifetime.Uses(n), isKept)
	})
}

// anyReader reports whether pick picks an event of a function that mentions a place where ctx is kept.
// isKept tells a value that is read from that place.
func anyReader(ctx *flow.Value, pick func(n *flow.Node, isKept func(*flow.Value) bool) bool) bool {
	return slices.ContainsFunc(ctx.Homes(), func(home string) bool {
		isKept := func(v *flow.Value) bool { return v.Kind == flow.Content && v.LivesAt(home) }
		picked := func(n *flow.Node) bool { return pick(n, isKept) }
		users, _ := ctx.Node.Graph().Package.Users(home)
		return slices.ContainsFunc(users, func(g *flow.Graph) bool { return lifetime.Any(g.Nodes, picked) })
	})
}
