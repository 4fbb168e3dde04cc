package neverstarted

import (
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/syntax"
)

// giveBack repeats the task's cleanup at the end of the branch that drops the task. It does so if that is shown
// to give the claim back exactly once, and after all that the claim was taken for.
func (s skip) giveBack() []analysis.TextEdit {
	claim, fork, cleanup, source := s.claim, s.fork, s.cleanup, s.Source
	amount, known := claim.Amount()
	switch {
	case !known || amount != 1 || claim.Kind == lifetime.Entry:
		return nil // one cleanup is not known to undo it
	case !claim.Dominates(fork) || claim.Loop != fork.Loop:
		return nil // the branch may run without the claim, or twice for one
	case cleanup.Graph() != claim.Graph() || !onlyGivesBack(claim, cleanup):
		return nil
	case lifetime.Failure(claim.Node) != nil && flow.From(fork).Truth(lifetime.Failure(claim.Node)) != flow.No:
		return nil // nothing may have been taken
	case lifetime.Any(s.launches, func(n *flow.Node) bool { return n.Precedes(fork) }):
		return nil // the task may run after all
	}
	branch, undo := s.droppingBranch(), source.Action(cleanup.Site())
	if len(branch) == 0 || undo == nil {
		return nil
	}
	last := branch[len(branch)-1]
	isOnTheWay := func(n *flow.Node) bool {
		return claim.Precedes(n) && n.Precedes(fork) || fork.Precedes(n)
	}
	switch {
	case !source.OwnsLines(last) || source.HasGoto(last.Pos()) || source.HasFixedTest(last.Pos()):
		return nil
	case slices.ContainsFunc(branch[:len(branch)-1], func(stmt ast.Stmt) bool { return syntax.Jumps(stmt) }):
		return nil // the branch has another way out
	case !source.MeansTheSame(undo, last.End()-1) || !source.MeansTheSame(undo, last.Pos()) || !source.IsSteady(undo, claim.Site()):
		return nil
	case lifetime.Any(s.possibleCleanups(), isOnTheWay):
		return nil
	case !isOverAfter(claim, fork, branch):
		return nil
	}
	switch last.(type) {
	case *ast.ReturnStmt, *ast.BranchStmt:
		// The statement that leaves comes after the cleanup, so it must do no work and need no lock or file.
		if !source.OnlyReports(last, nil) || claim.Kind >= lifetime.Lock && !readsOnlyLocals(source, last, undo) {
			return nil
		}
		return []analysis.TextEdit{source.Before(last, source.Print(undo))}
	}
	if syntax.Jumps(last) {
		return nil
	}
	return []analysis.TextEdit{source.After(last, source.Print(undo))}
}

// possibleCleanups returns the events of the claim's own task that may give it back.
func (h holding) possibleCleanups() []*flow.Node {
	type question struct{ claim *flow.Node }
	return flow.Remember(h.Graph, question{h.claim.Node}, func() []*flow.Node {
		return lifetime.Filter(h.claim.Task.Nodes, func(n *flow.Node) bool { return n != h.claim.Node && h.mayGiveBack(n) })
	})
}

// onlyGivesBack reports whether the statement with the cleanup does nothing else, and needs no lock round it.
func onlyGivesBack(claim lifetime.Claim, cleanup *flow.Node) bool {
	if claim.Kind == lifetime.Tally && cleanup.Name == "" {
		return false // it is not atomic
	}
	helper := cleanup.Frame.Entered()
	return helper == nil || lifetime.First(cleanup.Task.Nodes, func(n *flow.Node) bool {
		return n.Frame.Inside(helper) && n != cleanup && n != cleanup.Wait && !lifetime.Inert(n)
	}) == nil
}

// droppingBranch returns statements that all the paths of the skip run, and only paths through its fork; or nil.
func (s skip) droppingBranch() []ast.Stmt {
	claim, fork, source := s.claim, s.fork, s.Source
	owner := claim.Frame.Owner()
	var inside token.Pos
	if isCase := fork.Wait != nil && fork.Wait.Name == "" && fork.Frame == owner; isCase {
		inside = source.DefaultCase(fork.Pos())
	} else if first := lifetime.First(lifetime.Below(fork), func(n *flow.Node) bool {
		return n.Frame == owner && n.Local() && n.Deferred == nil && n.Op != flow.Assume
	}); first != nil && s.alwaysPasses(first) {
		inside = first.Pos()
	}
	branch := source.Branch(inside)
	if len(branch) == 0 || branch[0].Pos() < max(claim.Site(), fork.Site()) {
		return nil
	}
	return branch
}

// alwaysPasses reports whether a node below the fork is on every way from there to the site.
func (s skip) alwaysPasses(n *flow.Node) bool {
	if s.ret != nil && n.Dominates(s.ret) {
		return true
	}
	return lifetime.Above(n, func(d *flow.Node) bool { return d == s.fork || len(d.Next) > 1 }) == s.fork && len(s.fork.Next) == 1
}

// isOverAfter reports whether all that the path does in the task's place is over at the end of the branch:
// the branch starts nothing, and from there to the end of the pass or function nothing more is done.
func isOverAfter(claim lifetime.Claim, fork *flow.Node, branch []ast.Stmt) bool {
	start, end := branch[0].Pos(), branch[len(branch)-1].End()
	endsPass := func(n *flow.Node) bool { return n.Op == flow.Again && n.Loop == claim.Loop }
	return lifetime.First(lifetime.Reachable(fork, endsPass), func(n *flow.Node) bool {
		switch inBranch := start <= n.Site() && n.Site() < end; {
		case n.Deferred != nil:
			return n.Deferred.ID > claim.ID && !lifetime.Inert(n) && n.Op != flow.Cancel
		case inBranch:
			return n.Op == flow.Spawn || n.Op == flow.Defer || lifetime.Releases(n) && slices.ContainsFunc(n.Operands(), isCallable)
		case claim.Loop != nil && !claim.Loop.Contains(n):
			return false // what follows the loop is for all its passes
		}
		joins := n.Op == flow.Join || n.Op == flow.Wait && n.Arms[0].Op == flow.Join
		if joins || claim.Kind == lifetime.Count && lifetime.Above(n, lifetime.Is(flow.Join)) != nil {
			return false // it waits for the claim to be given back, or has done so
		}
		return !lifetime.Inert(n)
	}) == nil
}

func isCallable(v *flow.Value) bool { return v != nil && v.Class.Callable() }

// readsOnlyLocals reports whether a statement reads nothing that the cleanup names, and no field or element that a lock may guard.
func readsOnlyLocals(source syntax.Package, stmt ast.Stmt, undo ast.Node) bool {
	for n := range ast.Preorder(stmt) {
		switch n := n.(type) {
		case *ast.IndexExpr, *ast.StarExpr:
			return false
		case *ast.Ident:
			if source.IsSharedData(n) {
				return false
			}
		}
	}
	return !source.Shares(stmt, undo)
}
