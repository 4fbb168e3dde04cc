package passes

import (
	"go/ast"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/syntax"
)

// spins reports an arm that stays ready, and leads straight back to its own wait.
func (c *checker) spins(arm *flow.Node) bool {
	if arm.Loop == nil {
		return false
	}
	inCallee := !arm.Frame.Own && !arm.Loop.Head.Frame.Own && arm.Loop.Outer == nil
	if inCallee && arm.Obj.Kind != flow.Channel {
		return false
	}
	signal := arm.Obj
	if ctx := arm.Context(); ctx != nil {
		signal = ctx
	}
	if slices.ContainsFunc(signal.Owners(), lifetime.IsElement) {
		return false // the next pass may find another entry
	}
	if !leadsBack(arm) {
		return false
	}
	stray := c.strayBreak(arm) != nil
	again := flow.From(arm).Supposing(signal).Reach(arm, func(p *flow.Path) bool {
		switch {
		case p.Loop == nil:
			return true
		case p.Op == flow.Again:
			renewed := p.Loop.Renews(signal) && signal.Kind != flow.Choice
			return p.Loop.Counted && (!arm.Dominates(p.Node) || lifetime.HasEnd(p.Loop)) || renewed || !p.Loop.Contains(arm)
		case stray && (p.Op == flow.Wait || p.Wait != nil):
			return false // a pause on the way round slows the loop, but it still cannot stop
		case p.Op == flow.Wait && p.Node != arm.Wait:
			return p.Blocks() && !anyOf(p.Arms, func(other *flow.Node) bool { return other.Op == flow.Recv && p.Ended(other.Obj) })
		}
		if p.Op == flow.Cancel && anyOf(arm.Wait.Arms, func(other *flow.Node) bool { return other != arm && other.Op == flow.Recv && p.Ended(other.Obj) }) {
			return true // it readies another case
		}
		waits := p.Wait != nil && (p.Wait.Blocks() || lifetime.Awaits(p.Node))
		if waits && !p.Ended(p.Obj) && p.Node != arm {
			return true
		}
		return p.Op == flow.Store && p.Val.Class == signal.Class && !p.Obj.Local() // it may replace the signal
	})
	if again == nil || !again.Ended(arm.Obj) {
		return false
	}
	repeat := again.Last(func(p *flow.Path) bool { return p.Op == flow.Again })
	if repeat == nil {
		return false
	}
	loop := repeat.Loop
	changes := func(n *flow.Node) bool {
		return lifetime.Acts(n) || lifetime.Unseen(n) && len(n.Results) > 0 || lifetime.ReadsState(n) && arm.Context() == nil
	}
	tests := func(n *flow.Node) bool { return n.Op == flow.Assume && !testsFlush(arm, n) && leadsOut(n, arm, loop) }
	owners := []*flow.Node{arm, loop.Head}
	if made := signal.Node; arm.Context() == nil && signal.Kind == flow.Channel && signal.Frame.Own && made == nil {
		owners = append(owners, c.Nodes[0])
	}
	polls := func(n *flow.Node) bool {
		return n != arm && n.Wait != nil && !n.Wait.Blocks() && n.Context() != nil && len(loop.Exits()) > 0
	}
	// After the arm, a test or a flag may well end the loop, if only on a later pass.
	decides := repeat.Passes(tests) || repeat.Passes(polls) || repeat.SetsFlag() ||
		arm.Dominates(repeat.Node) && anyOf(loop.Exits(), func(exit *flow.Node) bool { return exit.Op == flow.Assume && repeat.Alters(exit.Obj) })
	mayEnd := (decides || again.Passes(tests) && again.Passes(changes)) && canLeave(arm, signal, loop)
	if mayEnd && (!stray || leavesMark(arm, again)) {
		return false
	}
	if dropsInput(arm, again) || !flow.Own(owners...) || !loop.Head.Local() || !lifetime.Stops(arm) {
		return false
	}
	pos := arm.Pos()
	if arm.Frame != loop.Head.Frame && loop.Head.Frame.Own {
		pos = arm.Site()
	}
	harm := "comes straight back here and spins"
	if again.Passes(func(n *flow.Node) bool { return n.Timed() }) {
		harm = "comes back here, and goes on as before"
	}
	c.report(pos, "once %s, the loop %s", c.cause(arm), harm).
		step(arm, "this case stays ready for good").stepAt(c.loopPos(loop), "and nothing on its path leaves this loop").
		advise("return, or break out of the loop with a label").about(c.loopPos(loop)).
		fix("Break out of the loop", labelBreak(c.source, arm)).
		// A second signal may follow at once.
		strictIf(isForeignSignal(arm) || arm.Context() == nil && (c.InTest && !stray || !arm.Frame.Own && arm.Frame != loop.Head.Frame && canLeave(arm, signal, loop)))
	return true
}

// dropsInput reports whether each pass gets input from unseen code, and then asks an owner's context, which may be renewed, whether to use it.
func dropsInput(arm *flow.Node, again *flow.Path) bool {
	ctx := arm.Context()
	return ctx != nil && ctx.Kind == flow.Content && !arm.Wait.Blocks() && again.Passes(func(n *flow.Node) bool {
		return lifetime.Works(n) && len(n.Results) > 1 && n.Dominates(arm)
	})
}

// testsFlush reports whether a test, in the body of a Done case, is of the error of a call that has nothing to do with the context.
func testsFlush(arm, test *flow.Node) bool {
	err := test.Obj
	return arm.Context() != nil && arm.Dominates(test) && err.Class == sketch.Error && err.Kind == flow.Result &&
		models.Standard(models.PackageOf(err.Node.Name)) && len(lifetime.Uses(err.Node)) == 0
}

// leadsOut reports whether the other outcome of a test can leave the loop, or change what a later test finds, before it is back at the arm's wait.
func leadsOut(test, arm *flow.Node, loop *flow.Loop) bool {
	leaves := func(p *flow.Path) bool {
		return !loop.Contains(p.Node) || len(p.Next) == 0 || p.Op == flow.Again && p.SetsFlag() ||
			lifetime.Is(flow.Store, flow.Close, flow.Cancel, flow.Send)(p.Node)
	}
	other := lifetime.Sibling(test)
	return len(loop.Exits()) > 0 && (other == nil || !loop.Contains(other) || flow.From(other).Search(leaves, nodeIn(arm.Wait)) != nil)
}

// leadsBack reports whether a loop round n can start another pass after it.
func leadsBack(n *flow.Node) bool {
	for loop := n.Loop; loop != nil; loop = loop.Outer {
		if anyOf(loop.Agains, n.Precedes) {
			return true
		}
	}
	return false
}

// canLeave reports whether the loop has a way out that is still open once the signal has come.
func canLeave(arm *flow.Node, signal *flow.Value, loop *flow.Loop) bool {
	leaves := func(p *flow.Path) bool { return !loop.Contains(p.Node) || len(p.Next) == 0 }
	return flow.From(arm).Supposing(signal).Search(leaves, nil) != nil
}

// leavesMark reports whether a case leaves something for a later test to find,
// or a call on the way round fails for want of the context.
func leavesMark(arm *flow.Node, again *flow.Path) bool {
	follows := func(v *flow.Value) bool {
		return v.ChosenBy(arm) || v.Kind == flow.Result && arm.Context() != nil && lifetime.Watches(v.Node, arm.Context())
	}
	return lifetime.AnyBelow(arm, func(n *flow.Node) bool { return n.Op == flow.Store && n.Frame == arm.Frame }) ||
		again.Passes(func(n *flow.Node) bool {
			return n.Op == flow.Assume && n.Obj.DependsOn(follows) || n.Op == flow.Again && arm.Dominates(n) && n.SetsFlag()
		})
}

// strayBreak returns the bare break that ends a case of a select in a loop, or nil.
func (c *checker) strayBreak(arm *flow.Node) *ast.BranchStmt {
	if arm.Loop == nil {
		return nil
	}
	clause, ok := syntax.Enclosing[*ast.CommClause](c.source, arm.Pos())
	if !ok || !arm.Local() {
		return nil
	}
	return syntax.StrayBreak(clause)
}

// isForeignSignal reports whether an arm is in another package, and waits for something other than a context that it was given.
func isForeignSignal(arm *flow.Node) bool {
	callee := arm.Frame.Entered()
	return callee != nil && !arm.Local() && !slices.Contains(callee.Args, arm.Context())
}
