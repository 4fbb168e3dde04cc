package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// stuckAt returns a place where a worker can stay in spite of all that the waiter has done, or nil.
func (a aftermath) stuckAt(worker *flow.Task) *flow.Node {
	for _, n := range worker.Nodes {
		var stuck *flow.Node
		switch {
		case n.Op == flow.Head && !n.Loop.Counted && len(n.Loop.Exits()) == 0 && a.wait.Arms[0].Op == flow.Join:
			stuck = n
		case n.Blocks():
			stuck = a.blockedIn(n)
		case n.Op == flow.Call && a.heldUpOutside(n):
			stuck = n
		}
		inDoubt := n.Graph() != a.Graph && (a.tellsUnseen() || n.Frame.Buried())
		if stuck != nil && !inDoubt && !a.answeredBefore(stuck) {
			return stuck
		}
	}
	return nil
}

// answeredBefore reports whether a worker has always given its last answer by the time that it reaches n.
func (a aftermath) answeredBefore(n *flow.Node) bool {
	return lifetime.Above(n, func(d *flow.Node) bool { return a.answers(d) && d.Loop == nil }) != nil
}

// answers reports whether an event, of any graph, ends the wait.
func (a aftermath) answers(n *flow.Node) bool {
	return anyOf(a.wait.Arms, func(arm *flow.Node) bool { return lifetime.Answers(n, arm) && n.Obj.Matches(arm.Obj) })
}

// blockedIn returns where a worker stays in a wait if none of its arms is released, or else nil.
func (a aftermath) blockedIn(wait *flow.Node) *flow.Node {
	if len(wait.Arms) == 0 {
		return wait
	}
	if anyOf(wait.Arms, a.released) {
		return nil
	}
	if anyOf(wait.Arms, (*flow.Node).Timed) {
		mayLeave := func(n *flow.Node) bool {
			return lifetime.Unseen(n) || n.Op == flow.Assume || a.released(n) && n.Op == flow.Recv
		}
		if loop := wait.Loop; loop == nil || loop.Counted || anyOf(loop.Nodes(), mayLeave) {
			return nil
		}
	}
	return wait.Arms[0]
}

// released reports whether the expiry, or what follows from it, may let a worker's arm go ahead.
func (a aftermath) released(arm *flow.Node) bool {
	if arm.Wait == nil || arm.Timed() || arm.Op == flow.Default {
		return false
	}
	if ctx := arm.Context(); ctx != nil {
		return arm.Graph() != a.Graph || a.ends(ctx)
	}
	if arm.Op == flow.Wake {
		return arm.Graph() != a.Graph || len(a.requests) > 0 || anyOf(a.All(flow.Call), lifetime.Has(models.Wakes))
	}
	onChannel := arm.Op == flow.Recv || arm.Op == flow.Send
	if a.answers(arm) || !onChannel || a.tellsUnseen() && arm.Obj.Kind != flow.Channel {
		return true
	}
	if anyOf(a.requests, func(n *flow.Node) bool { return lifetime.Answers(n, arm) && n.Obj.Matches(arm.Obj) }) {
		return true
	}
	events, all := lifetime.Peers(arm.Graph(), arm.Obj)
	if arm.Op == flow.Send {
		receives := func(n *flow.Node) bool { return n.Op == flow.Recv && !a.isOver(n) }
		return !all || lifetime.MayHaveRoom(arm.Graph(), arm.Obj) || anyOf(events, receives)
	}
	if armFreesSlot(arm, lifetime.Claims(arm.Graph())) {
		return true
	}
	answers := func(n *flow.Node) bool {
		gaveWork := n.Op == flow.Send && n.Graph() == a.Graph && n.Dominates(a.expiry)
		awaitsReply := func(own *flow.Node) bool { return own.Op == flow.Recv && own.Obj.MayBe(a.wait.Arms[0].Obj) }
		return lifetime.Answers(n, arm) && (!a.isOver(n) || gaveWork && anyOf(a.expiry.Wait.Arms, awaitsReply))
	}
	return !all && !a.isInput(arm.Obj) || anyOf(events, answers)
}

// isOver reports whether an event is the waiter's own, and so cannot happen while it waits.
func (a aftermath) isOver(n *flow.Node) bool {
	if n.Task != a.wait.Task {
		return n.Graph() != a.Graph && n.Task.Mode == flow.Main && lifetime.Runs(a.wait.Task, n.Graph().Func)
	}
	if n.Op == flow.Close {
		return !n.Dominates(a.wait)
	}
	return n.Wait != a.wait && (n.Op != flow.Recv || !a.expiry.Precedes(n) || !n.Precedes(a.wait))
}

// isInput reports whether a channel comes from a caller, who knows nothing of the expiry.
func (a aftermath) isInput(ch *flow.Value) bool {
	if ctx := a.expiry.Context(); ctx != nil && len(a.requests) == 0 && !anyOf(a.expiry.Wait.Arms, lifetime.Awaits) {
		return false
	}
	return slices.ContainsFunc(ch.Alts(), func(alt *flow.Value) bool { return alt.Kind == flow.Param })
}

// tellsUnseen reports whether the waiter makes a call that may stop anything.
func (a aftermath) tellsUnseen() bool {
	return anyOf(a.requests, func(n *flow.Node) bool {
		switch n.Op {
		case flow.Call:
			return !n.Model.Has(models.Flags | models.Writes)
		case flow.Cancel:
			return len(lifetime.Cancelled(n)) == 0
		}
		return n.Op == flow.Spawn
	})
}

// ends reports whether ctx may have ended by the time of the wait.
func (a aftermath) ends(ctx *flow.Value) bool {
	if expired := a.expiry.Context(); expired != nil && lifetime.Descends(ctx, expired) || selfLimited(ctx) {
		return true
	}
	if expired := a.expiry.Context(); expired != nil && lifetime.FromCaller(ctx) != nil && lifetime.Limit(expired) == nil {
		return true
	}
	return anyOf(a.Nodes, func(n *flow.Node) bool {
		return lifetime.Cancels(n, ctx) && (n.Task != a.wait.Task || n.Precedes(a.wait))
	})
}

// heldUpOutside reports whether a worker's call waits for another process, which nothing has cut off.
func (a aftermath) heldUpOutside(call *flow.Node) bool {
	if call.Model.Fails == models.Killed {
		return hasPipes(call) && anyOf(a.requests, func(n *flow.Node) bool { return models.PackageOf(n.Name) == "os" }) &&
			!anyOf(a.requests, func(n *flow.Node) bool { return models.PackageOf(n.Name) != "os" })
	}
	onConn := slices.ContainsFunc(call.Args, func(arg *flow.Value) bool {
		return slices.ContainsFunc(arg.Held(), func(v *flow.Value) bool { return v.Class == sketch.Conn })
	})
	if !call.Model.Has(models.Reads) || !onConn || a.tellsUnseen() {
		return false
	}
	cutsOff := func(n *flow.Node) bool {
		if n.Task == a.wait.Task {
			return lifetime.Interrupts(n) && n.Precedes(a.wait)
		}
		return lifetime.Interrupts(n) && (n.Task != call.Task || n.Model.Has(models.Limits))
	}
	return !anyOf(a.Nodes, cutsOff) && !anyOf(call.Graph().Nodes, cutsOff)
}

// hasPipes reports whether a command's output is copied through a pipe, with no limit on the wait for that.
func hasPipes(call *flow.Node) bool {
	piped := models.Member(call.Name) != "Run" && models.Member(call.Name) != "Wait"
	for _, field := range call.Args[0].Parts() {
		for _, store := range field.Stores() {
			switch models.Member(field.Name) {
			case "WaitDelay":
				return false
			case "Stdout", "Stderr":
				piped = piped || store.Val.Type() != "os.File" && store.Val.Type() != ""
			}
		}
	}
	return piped && !slices.ContainsFunc(call.Args[0].Alts(), func(command *flow.Value) bool { return command.Kind != flow.Result && command.Kind != flow.Zero })
}

// silentExit returns a path on which a worker ends without answering the wait, or nil.
func (a aftermath) silentExit(worker *flow.Task) *flow.Path {
	joinsWorker := func(arm *flow.Node) bool { return arm.Op == flow.Join && arm.Obj.Matches(worker.Origin.Obj) }
	if worker.Origin.Loop != nil || anyOf(a.wait.Arms, joinsWorker) {
		return nil
	}
	ranged := a.wait.Arms[0].Flags&sketch.Ranged != 0
	avoid := func(p *flow.Path) bool {
		answers := a.answers(p.Node) && (!ranged || p.Op == flow.Close)
		delegates := p.Op == flow.Spawn || p.Op == flow.Call && p.CalleeHas(sketch.Busy)
		return answers || delegates || lifetime.ReadsState(p.Node) || lifetime.EndsOnlyAfter(p.Context(), a.wait.Task)
	}
	if taken := a.handedTo(worker); taken != nil && a.wait.Arms[0].Op == flow.Recv {
		return flow.From(taken).Search(lifetime.IsExit, avoid)
	}
	exit := flow.From(worker.Entry).Search(lifetime.IsExit, avoid)
	if a.wait.Arms[0].Op == flow.Send || exit == nil {
		return exit
	}
	for _, stop := range lifetime.Filter(worker.Nodes, func(n *flow.Node) bool {
		return n.Op == flow.Recv && len(n.Wait.Arms) > 1 && lifetime.Stops(n) && a.released(n)
	}) {
		if lifetime.Above(stop, a.answers) == nil {
			if stopped := flow.From(stop).Search(lifetime.IsExit, avoid); stopped != nil {
				return stopped
			}
		}
	}
	if exit.Passes((*flow.Node).AssumesFailure) {
		return exit
	}
	return nil
}

// handedTo returns the arm by which a worker is sure to have taken the waiter's request, or nil.
func (a aftermath) handedTo(worker *flow.Task) *flow.Node {
	request := lifetime.Above(a.expiry, func(n *flow.Node) bool { return n.Op == flow.Send && !lifetime.MayHaveRoom(a.Graph, n.Obj) })
	return lifetime.First(worker.Nodes, func(n *flow.Node) bool { return request != nil && n.Op == flow.Recv && n.Obj.Matches(request.Obj) })
}
