package judge

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// Heeds answers: does this work, a call or a callee's Done case, fail once its context has ended?
func (f *Function) Heeds(work *flow.Node) Answer {
	switch {
	case f.InTest && isAsserted(work):
		return no("The test asserts on this call's error, so it would fail if the call did.")
	case work.Model.Has(models.Remote):
		return yes("The call gives up when its context has ended.")
	case isGivenReason(work):
		return no("The call is given an error too, so it may only be told of the end.")
	case isOptionalHook(work):
		return no("The call is of an optional hook, which may only be told of the end.")
	case isMethodOfContext(work):
		return no("The call is a method of a framework's own context, which is more than a signal to stop.")
	case work.Op != flow.Recv:
		return f.askOfCallee(report.Heeds, work)
	case work.Context().Kind != flow.Derived && lifetime.Lifelong(work.Context()):
		return no("The callee watches its service's own context, so as not to block after a shutdown.")
	}
	return yes("The callee gives up when its context has ended.")
}

// FailsAllWhoJoined answers: does the failure of this shared work, at the end of its context, harm those who share it?
// Where the request is some calls further down, they often try again or have another way.
func (f *Function) FailsAllWhoJoined(work *flow.Node) Answer {
	if work.Op != flow.Call || work.Model.Has(models.Remote) {
		return yes("")
	}
	return unknown("The shared function makes no request itself, and those who joined may cope with a callee's failure.")
}

// FailsByEnd answers: can the end of its context be why this work has failed?
func (f *Function) FailsByEnd(work *flow.Node) Answer { return f.askOfCallee(report.FailsByEnd, work) }

// askOfCallee leaves to the link what a callee with no model does with its context.
func (f *Function) askOfCallee(kind report.QuestionKind, work *flow.Node) Answer {
	if work.Op != flow.Call || work.Model.Has(models.Remote) {
		return yes("The call gives up when its context has ended.")
	}
	q := f.about(kind, work.Frame)
	q.Callee = work.Name
	return mayHeed.asking(false, q)
}

var (
	mayHeed     = unknown("What the callee does with an ended context cannot be seen.")
	ignoresEnd  = no("Nothing that the call leads to looks at whether its context has ended.")
	survivesEnd = no("Nothing that the failed call leads to in this program can fail because its context has ended.")
)

// callsHeed is askOfCallee for what the link knows of a function's calls of one callee.
func callsHeed(p *link.Program, calls []*link.Node, isDeaf func(*link.Node) bool, ifDeaf Answer) Answer {
	switch {
	case len(calls) == 0:
	case holdsForAll(calls, isDeaf):
		return ifDeaf
	case holdsForAll(calls, func(call *link.Node) bool { return p.FailingUseBy(call) != nil }):
		slow := p.FailingUseBy(calls[0]).Last()
		return yes("The context reaches %s, which gives up when it has ended.", slow.Callee()).shownIn(slow.Place(), "this gives up when the context has ended")
	}
	return mayHeed
}

func holdsForAll(calls []*link.Node, holds func(*link.Node) bool) bool {
	return !slices.ContainsFunc(calls, func(call *link.Node) bool { return !holds(call) })
}

// callsWithContext returns the calls in which a function gives one callee a context.
// Its literals count too: one that is seen from another package has no line to be known by.
func callsWithContext(f *link.Func, callee string) []*link.Node {
	return slices.DeleteFunc(stepsWithin(f), func(n *link.Node) bool {
		return n.Op != outline.Call || n.Name != callee || n.First(outline.Context) == nil
	})
}

func stepsWithin(f *link.Func) []*link.Node {
	steps := slices.Clone(f.Steps)
	for _, literal := range f.Literals {
		steps = append(steps, stepsWithin(literal)...)
	}
	return steps
}

// isAsserted reports whether a call's error goes to a library of assertions.
func isAsserted(call *flow.Node) bool {
	failure := lifetime.Failure(call)
	return failure != nil && lifetime.Any(call.Graph().Carrying(failure), func(n *flow.Node) bool {
		pkg := models.PackageOf(n.Name)
		return models.ForTests(pkg) && !models.Standard(pkg)
	})
}

// isGivenReason reports whether the function's own call takes an error, and little but a receiver and a context beside it.
// One that takes more, and can only fail, is likely to record the error somewhere.
func isGivenReason(work *flow.Node) bool {
	const bare = 3
	args, results := work.Args, len(work.Results)
	if entered := work.Frame.Entered(); entered != nil && work.Op == flow.Recv {
		args, results = entered.Args, len(entered.Func.Results)
	}
	takesError := slices.ContainsFunc(args, func(arg *flow.Value) bool { return arg.Class == sketch.Error })
	return takesError && (len(args) <= bare || results > 1)
}

// isOptionalHook reports whether a function value is called, if it is not nil, with nothing but the context.
func isOptionalHook(call *flow.Node) bool {
	if call.Op != flow.Call || call.Obj == nil || len(call.Args) != 1 {
		return false
	}
	return lifetime.Above(call, func(n *flow.Node) bool { return n.Op == flow.Assume && n.Obj == call.Obj }) != nil
}

// isMethodOfContext reports whether the only context that a call gets is its receiver.
func isMethodOfContext(call *flow.Node) bool {
	if call.Op != flow.Call || models.Owner(call.Name) == "" || len(call.Args) == 0 {
		return false
	}
	isContext := func(arg *flow.Value) bool { return arg.Class == sketch.Context }
	return isContext(call.Args[0]) && !slices.ContainsFunc(call.Args[1:], isContext)
}

// Undoes answers: is anything left amiss if this work, which follows a failure, gives up?
func (f *Function) Undoes(work *flow.Node) Answer {
	isDropped := func(call *flow.Node) bool {
		name := call.Name
		if entered := call.Frame.Entered(); entered != nil && models.IsDatabase(entered.Func.Name) {
			name = entered.Func.Name
		}
		return models.IsRollback(name) && (work.Deferred != nil || models.HasLazyRows(models.PackageOf(name)))
	}
	if isDropped(work) || f.onlyCalls(work, isDropped) {
		return no("A transaction that cannot be rolled back is dropped with its connection.")
	}
	if member := models.Member(work.Name); member == "Close" || member == "Stop" {
		return no("By convention, an ended context makes a Close or Stop abrupt, but does not prevent it.")
	}
	if entered := work.Frame.Entered(); models.TakesBack(work.Name) || entered != nil && models.TakesBack(entered.Func.Name) {
		return yes("By its name, the call takes back what was done.")
	}
	return unknown("What the call would have put right cannot be seen.")
}

// StaysHeld answers: does a lock stay held for long if this release gives up?
func (f *Function) StaysHeld(release *flow.Node) Answer {
	if models.GrantsLeases(models.PackageOf(release.Name)) {
		return lapses
	}
	q := f.about(report.LacksLease, release.Frame)
	q.Callee = release.Name
	return mayLapse.asking(false, q)
}

var (
	lapses   = no("The lock is kept in a store whose locks are leases, which lapse by themselves.")
	mayLapse = unknown("Whether the lock lapses by itself cannot be seen.")
)

// releasesStayHeld is StaysHeld for what the link knows of a function's calls of one callee.
func releasesStayHeld(p *link.Program, calls []*link.Node) Answer {
	if slices.ContainsFunc(calls, p.LeadsToLease) {
		return lapses
	}
	return mayLapse
}

// onlyCalls reports whether a call is of the package's helper, in which pick picks every use of a context.
func (f *Function) onlyCalls(call *flow.Node, pick func(*flow.Node) bool) bool {
	helper := f.Package.Callee(call)
	if helper == nil {
		return false
	}
	uses := lifetime.Filter(helper.Nodes, func(n *flow.Node) bool { return len(lifetime.Uses(n)) > 0 })
	return len(uses) > 0 && len(lifetime.Filter(uses, pick)) == len(uses)
}
