package earlyrelease

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// overflow is work that runs with no permit when there is none to be had, in the caller or in a goroutine of its own.
var overflow = judge.Form{
	Name: "overflow",
	Harm: judge.BrokenLimit,
	Find: func(f *judge.Function) {
		for _, offer := range offers(f) {
			for _, refusal := range lifetime.Filter(offer.Wait.Arms, refuses) {
				offer.reportAfter(f, refusal)
			}
		}
	},
}

// An offer is the arm by which work is admitted to a pool, with the functions that are then run.
type offer struct {
	*flow.Node
	work []*flow.Node
}

// offers returns the places at which a full pool can refuse work: a launch, a send to its workers, or the claim of a permit.
func offers(f *judge.Function) (all []offer) {
	for _, n := range f.Nodes {
		isHandOver := n.Op == flow.Spawn || n.Op == flow.Send && !n.Val.Class.Scalar()
		if n.Wait != nil && len(n.Wait.Arms) > 1 && isHandOver && !lifetime.IsToken(n.Val) {
			all = append(all, offer{n, []*flow.Node{n}})
		}
	}
	for _, p := range permits(f) {
		if p.claim.Wait != nil && len(p.covered) > 0 {
			all = append(all, offer{p.claim.Node, lifetime.Filter(p.covered[0].Nodes, isWork)})
		}
	}
	return all
}

func refuses(arm *flow.Node) bool { return arm.Op == flow.Default || arm.Timed() }

func (o offer) reportAfter(f *judge.Function, refusal *flow.Node) {
	if lifetime.Any(refusal.Following(), o.addsWorker) {
		return // the pool grows on demand, so it keeps no limit here
	}
	asksAgain := func(p *flow.Path) bool { return p.Op == flow.Again || p.Blocks() }
	for _, run := range lifetime.Every(flow.From(refusal), lifetime.At(o.isRunBy), asksAgain) {
		if !flow.Own(o.Node, run.Node) {
			continue
		}
		if o.isAlsoRunAfter(run.Node) {
			continue // it does not stand in for the pool
		}
		if o.followsWork(run.Node, refusal) {
			continue // it only winds up work that was never done
		}
		if o.mayBeBookkeeping(run.Node) && run.Search(accepts, nil) == nil {
			continue // the caller is told of the refusal, so this only undoes the books
		}
		f.Suspect(run.Site(), "when %s is full, the work runs here all the same, so the limit can be exceeded", f.Subject(o.Node, "the pool")).
			Step(refusal, "the pool is full").Step(run.Node, "and this runs outside its limit").
			Advise("wait for room, or refuse the work").CausedAt(o.Site()).Along(run).
			Needs(f.RunsAtOnce(run.Node, refusal), f.FeedsPool(o.Node, run.Node))
	}
}

// mayBeBookkeeping reports whether a call may be something other than the function that was offered.
func (o offer) mayBeBookkeeping(run *flow.Node) bool {
	return run.Op == flow.Call && (run.Name != "" || o.Op == flow.Send && !o.Val.MayBe(run.Obj))
}

// followsWork reports whether the pool makes a call only after one that can fail, and that is left out on refusal.
func (o offer) followsWork(run, refusal *flow.Node) bool {
	steps := o.work
	if o.Op == flow.Spawn {
		steps = lifetime.Filter(o.Started.Nodes, isWork)
	}
	isLeftOut := func(step *flow.Node) bool {
		repeats := func(n *flow.Node) bool { return isWork(n) && doesSame(n, step) }
		return lifetime.Failure(step) != nil && !lifetime.Any(refusal.Following(), repeats)
	}
	i := slices.IndexFunc(steps, func(step *flow.Node) bool { return doesSame(run, step) })
	return run.Op == flow.Call && i > 0 && lifetime.Any(steps[:i], isLeftOut)
}

// isAlsoRunAfter reports whether the same call, or one like it, is made when the offer has been taken too.
func (o offer) isAlsoRunAfter(run *flow.Node) bool {
	isSame := func(p *flow.Path) bool {
		return p.Node == run || isWork(p.Node) && isWork(run) && doesSame(p.Node, run)
	}
	return flow.From(o.Node).Search(isSame, lifetime.At(lifetime.Is(flow.Again))) != nil
}

// accepts reports whether a path returns, or goes round, with no error or false to say that it has refused.
func accepts(p *flow.Path) bool {
	if !p.Ends() {
		return p.Op == flow.Again
	}
	verdict := slices.Index(p.Frame.Func.Results, sketch.Bool)
	return !lifetime.Failed(p) && (verdict < 0 || p.Truth(p.Args[verdict]) != flow.No)
}

// addsWorker reports whether n starts a goroutine that takes from the same queue.
func (o offer) addsWorker(n *flow.Node) bool {
	return n.Op == flow.Spawn && lifetime.Any(n.Started.Nodes, func(take *flow.Node) bool {
		return take.Op == flow.Recv && take.Loop != nil && take.Obj.Matches(o.Obj)
	})
}

// isRunBy reports whether n does the work that was offered, or starts a goroutine that does.
func (o offer) isRunBy(n *flow.Node) bool {
	if n.Op == flow.Spawn && n.Wait == nil && n.Started.Mode == flow.Goroutine {
		return !n.Obj.MayBe(o.Obj) && lifetime.Any(n.Started.Nodes, o.isRunBy) // the pool's own launch waits for room
	}
	return isWork(n) && lifetime.Any(o.work, func(work *flow.Node) bool { return doesSame(n, work) })
}

// isWork leaves out the tidying up that is due whether or not the work runs.
func isWork(n *flow.Node) bool {
	return n.Op == flow.Call && lifetime.Works(n) && n.Deferred == nil && !lifetime.Closes(n)
}

// doesSame reports whether a call is the work: the same call, a call of the function that was handed over, or what a worker does with the item.
func doesSame(call, work *flow.Node) bool {
	switch work.Op {
	case flow.Spawn:
		return lifetime.Any(lifetime.Filter(work.Started.Nodes, isWork), func(n *flow.Node) bool { return doesSame(call, n) })
	case flow.Send:
		return call.Obj != nil && work.Val.Holds(call.Obj) || work.Val.Kind == flow.Func && work.Val.RunsIn(call.Frame) || isWorkersCall(call, work)
	}
	return call.Name == work.Name && (call.Name != "" || call.Obj.Matches(work.Obj))
}

// isWorkersCall reports whether a call is what the workers of a queue take its items for: the first that they make with one.
func isWorkersCall(call, send *flow.Node) (isFirst bool) {
	events, _ := lifetime.Peers(send.Graph(), send.Obj)
	for _, take := range events {
		if take.Op != flow.Recv || take.Loop == nil {
			continue
		}
		i := slices.IndexFunc(workWith(take), func(work *flow.Node) bool {
			return doesSame(call, work) && isPrefix(calleesBetween(call, send), calleesBetween(work, take))
		})
		if i > 0 {
			return false // it tidies up after the work, even if a loop that drains the queue does nothing else
		}
		isFirst = isFirst || i == 0 && take.Wait.Blocks() // a loop that ends when the queue is empty only drains it
	}
	return isFirst
}

// workWith returns the calls that a worker makes with the item that it takes. Questions about the item count only if there is nothing else.
func workWith(take *flow.Node) []*flow.Node {
	isFromItem := func(arg *flow.Value) bool { return arg.DependsOn(take.Val.MayBe) }
	calls := lifetime.Filter(lifetime.Below(take), func(n *flow.Node) bool { return isWork(n) && slices.ContainsFunc(n.Args, isFromItem) })
	isAction := func(n *flow.Node) bool {
		return len(n.Args) > 1 || len(n.Results) == 0 || lifetime.Failure(n) != nil
	}
	if actions := lifetime.Filter(calls, isAction); len(actions) > 0 {
		return actions
	}
	return calls
}

// calleesBetween names the functions that have been called since an arm, and that n is in, innermost first.
// Two jobs can share a step, such as encoding the item, and these tell them apart.
func calleesBetween(n, arm *flow.Node) (names []string) {
	for f := n.Frame; !f.Own && !arm.Frame.Inside(f); f = f.Caller {
		names = append(names, f.Func.Name)
	}
	return names
}

func isPrefix(prefix, all []string) bool {
	return len(prefix) <= len(all) && slices.Equal(prefix, all[:len(prefix)])
}
