package ignoreddone

import (
	"cmp"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// A round is a way from an arm that stays ready back to that arm.
type round struct {
	arm    *flow.Node
	signal *flow.Value // the context, or else the channel
	stray  bool        // the arm's case ends in a bare break
	given  bool        // the channel comes from out of sight, and little but that break shows it to be a signal to stop

	again  *flow.Path // to the arm
	repeat *flow.Path // its part up to the end of the pass
	loop   *flow.Loop
}

// endlessRounds returns the rounds that nothing puts an end to.
func endlessRounds(f *judge.Function) []*round {
	type question struct{}
	return flow.Remember(f.Graph, question{}, func() (rounds []*round) {
		for _, arm := range f.All(flow.Recv) {
			if arm.Loop == nil || !takesSignal(f, arm) || !leadsBack(arm) || runsOut(arm.Loop) {
				continue
			}
			r := &round{arm: arm, signal: cmp.Or(arm.Context(), arm.Obj), stray: endsInStrayBreak(f, arm)}
			r.given = r.stray && isGivenStop(f, arm)
			if r.closes() && r.isEndless() {
				rounds = append(rounds, r)
			}
		}
		return rounds
	})
}

// takesSignal reports whether an arm in a loop takes a signal to stop, which is for the function to act on.
func takesSignal(f *judge.Function, arm *flow.Node) bool {
	inCalleesLoop := !arm.Frame.Own && !arm.Loop.Head.Frame.Own && arm.Loop.Outer == nil
	switch {
	case len(arm.Wait.Arms) < 2 && !repeatsForGood(arm):
		return false
	case arm.Obj.Kind != flow.Channel && (inCalleesLoop || !isOwnAffair(arm)):
		return false
	case arm.Context() == nil:
		return arm.Flags&sketch.Unused != 0 && f.Source.ReceivesSignal(arm.Pos())
	}
	// A callee that does more than wait may give the loop other reasons to end.
	return lifetime.Expires(arm) && (len(arm.Loop.Exits()) == 0 || lifetime.Near(arm))
}

// repeatsForGood reports whether a bare wait for a context is in a loop that can neither end nor get another context.
func repeatsForGood(arm *flow.Node) bool {
	ctx := arm.Context()
	if ctx == nil || ctx.Kind == flow.Choice || ctx.Kind == flow.Content {
		return false
	}
	return len(arm.Loop.Exits()) == 0 && !lifetime.Any(arm.Loop.Nodes(), func(n *flow.Node) bool { return len(n.Next) == 0 })
}

// leadsBack reports whether a loop round n can start another pass after it.
func leadsBack(n *flow.Node) bool {
	for loop := n.Loop; loop != nil; loop = loop.Outer {
		if lifetime.Any(loop.Agains, n.Precedes) {
			return true
		}
	}
	return false
}

// runsOut reports whether a loop and all those round it work through finite input, which spares a search from each poll in it.
func runsOut(loop *flow.Loop) bool {
	return loop == nil || loop.Counted && lifetime.HasEnd(loop) && runsOut(loop.Outer)
}

// closes looks for the way back to the arm, and reports whether there is one.
func (r *round) closes() bool {
	if slices.ContainsFunc(r.signal.Owners(), lifetime.IsElement) {
		return false // the next pass may find another entry
	}
	r.again = flow.From(r.arm).Supposing(r.signal).Reach(r.arm, r.isBrokenAt)
	if r.again == nil || !r.again.Ended(r.arm.Obj) && !r.asksSameGetter() {
		return false
	}
	if r.repeat = r.again.Last(lifetime.At(lifetime.Is(flow.Again))); r.repeat == nil {
		return false
	}
	r.loop = r.repeat.Loop
	return true
}

// isBrokenAt reports whether a path has come to something that holds the loop up, or may make the next pass differ.
func (r *round) isBrokenAt(p *flow.Path) bool {
	arm := r.arm
	isReady := func(other *flow.Node) bool { return other != arm && other.Op == flow.Recv && p.Ended(other.Obj) }
	switch {
	case p.Loop == nil:
		return true
	case p.Op == flow.Again:
		ends := p.Loop.Counted && (!arm.Dominates(p.Node) || lifetime.HasEnd(p.Loop)) && !r.standsStill(p.Node)
		renews := p.Loop.Renews(r.signal) && r.signal.Kind != flow.Choice && !r.given
		return ends || renews || !p.Loop.Contains(arm)
	case p.Op == flow.Cancel:
		return lifetime.Any(arm.Wait.Arms, isReady)
	case p.Op == flow.Store:
		return p.Val.Class == r.signal.Class && !p.Obj.Local() // it may replace the signal
	case r.stray && arm.Loop.Contains(p.Node):
		return false // a wait slows the loop that the break was meant for, but it still cannot stop
	case p.Op == flow.Wait:
		return p.Node != arm.Wait && p.Blocks() && !lifetime.Any(p.Arms, isReady)
	case p.Wait == nil || p.Node == arm:
		return false
	}
	return (p.Wait.Blocks() || lifetime.Awaits(p.Node)) && !p.Ended(p.Obj)
}

// standsStill reports whether the pass that ends at again leaves the count of the arm's loop to the other cases of its select.
func (r *round) standsStill(again *flow.Node) bool {
	if again.Loop != r.arm.Loop || !r.arm.Wait.Blocks() || !r.arm.Dominates(again) {
		return false
	}
	return !lifetime.Any(again.Loop.Nodes(), func(test *flow.Node) bool {
		return test.Op == flow.Assume && (test.Obj.Kind == flow.More || test.Obj.DependsOn((*flow.Value).Counts) && again.Alters(test.Obj))
	})
}

func (r *round) isEndless() bool {
	switch {
	case r.mayEnd() && (!r.stray || r.leavesMark()):
		return false
	case r.dropsInput():
		return false
	}
	return r.isOwn() && (r.given || lifetime.Stops(r.arm))
}

// isOwn reports whether it takes the function to bring the loop and the signal together.
func (r *round) isOwn() bool {
	owners := []*flow.Node{r.arm, r.loop.Head}
	if ch := r.signal; ch.Kind == flow.Channel && ch.Frame.Own && ch.Node == nil {
		owners = append(owners, r.arm.Graph().Nodes[0])
	}
	return flow.Own(owners...) && r.loop.Head.Local()
}

// mayEnd reports whether a test or a flag may well end the loop, if only on a later pass.
func (r *round) mayEnd() bool {
	arm := r.arm
	tests := func(n *flow.Node) bool { return n.Op == flow.Assume && !testsFlush(arm, n) && r.leadsOut(n) }
	polls := func(n *flow.Node) bool { return n != arm && n.Context() != nil && !n.Wait.Blocks() }
	isAltered := func(exit *flow.Node) bool { return exit.Op == flow.Assume && r.repeat.Alters(exit.Obj) }
	changes := func(n *flow.Node) bool {
		brings := lifetime.Unseen(n) && len(n.Results) > 0
		return lifetime.Acts(n) || brings || lifetime.ReadsState(n) && arm.Context() == nil
	}
	switch {
	case r.repeat.Passes(tests), r.repeat.SetsFlag():
	case len(r.loop.Exits()) > 0 && r.repeat.Passes(polls):
	case arm.Dominates(r.repeat.Node) && lifetime.Any(r.loop.Exits(), isAltered):
	case r.again.Passes(tests) && r.again.Passes(changes):
	default:
		return false
	}
	return r.canLeave()
}

// testsFlush reports whether a test, in the body of a Done case, is of the error of a call that has nothing to do with the context.
func testsFlush(arm, test *flow.Node) bool {
	err := test.Obj
	switch {
	case arm.Context() == nil || !arm.Dominates(test):
		return false
	case err.Class != sketch.Error || err.Kind != flow.Result:
		return false
	}
	return models.Standard(models.PackageOf(err.Node.Name)) && len(lifetime.Uses(err.Node)) == 0
}

// leadsOut reports whether the other outcome of a test can leave the loop, or change what a later test finds, before it is back at the arm's wait.
func (r *round) leadsOut(test *flow.Node) bool {
	if len(r.loop.Exits()) == 0 {
		return false
	}
	marks := lifetime.Is(flow.Store, flow.Close, flow.Cancel, flow.Send)
	leaves := func(p *flow.Path) bool { return r.isLeftAt(p) || marks(p.Node) || p.Op == flow.Again && p.SetsFlag() }
	other := lifetime.Sibling(test)
	switch {
	case other == nil || !r.loop.Contains(other):
		return true
	case len(other.Next) == 0:
		// It panics or exits. That is the case's way out, unless it only deals with a call's failure.
		return r.arm.Dominates(test) && test.Obj.Kind != flow.Result
	}
	return flow.From(other).Search(leaves, lifetime.Among(r.arm.Wait)) != nil
}

func (r *round) isLeftAt(p *flow.Path) bool { return !r.loop.Contains(p.Node) || len(p.Next) == 0 }

// canLeave reports whether the loop has a way out that is still open once the signal has come.
func (r *round) canLeave() bool {
	return flow.From(r.arm).Supposing(r.signal).Search(r.isLeftAt, nil) != nil
}

// leavesMark reports whether the case leaves something for a later test to find,
// or a call on the way round fails for want of the context.
func (r *round) leavesMark() bool {
	arm, ctx := r.arm, r.arm.Context()
	follows := func(v *flow.Value) bool {
		return v.ChosenBy(arm) || v.Kind == flow.Result && ctx != nil && lifetime.Watches(v.Node, ctx)
	}
	stores := func(n *flow.Node) bool { return n.Op == flow.Store && n.Frame == arm.Frame }
	tests := func(n *flow.Node) bool { return n.Op == flow.Assume && n.Obj.DependsOn(follows) }
	flags := func(n *flow.Node) bool { return n.Op == flow.Again && arm.Dominates(n) && n.SetsFlag() }
	return lifetime.AnyBelow(arm, stores) || r.again.Passes(tests) || r.again.Passes(flags)
}

// dropsInput reports whether each pass gets input from unseen code, and then asks an owner's context, which may be renewed, whether to use it.
func (r *round) dropsInput() bool {
	ctx := r.arm.Context()
	if ctx == nil || ctx.Kind != flow.Content || r.arm.Wait.Blocks() {
		return false
	}
	return r.again.Passes(func(n *flow.Node) bool { return lifetime.Works(n) && len(n.Results) > 1 && n.Dominates(r.arm) })
}
