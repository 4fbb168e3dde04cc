package earlyrelease

import (
	"go/ast"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/syntax"
)

// moveRelease moves the waiter's only release into a defer at the top of the goroutine. It does so if
// each permit is shown to lead to one goroutine, which ends without the waiter's help.
func moveRelease(source syntax.Package, claim lifetime.Claim, release *flow.Node, work *flow.Task) []analysis.TextEdit {
	start, ok := source.At(work.Origin.Pos()).(*ast.GoStmt)
	if !ok || !work.Origin.Frame.Own {
		return nil
	}
	body, ok := start.Call.Fun.(*ast.FuncLit)
	stmt, undo := source.Statement(release.Site()), source.Action(release.Site())
	if release.Deferred != nil && release.Deferred.Frame.Own {
		stmt = source.Statement(release.Deferred.Pos())
	}
	switch {
	case !ok || len(body.Body.List) == 0:
		return nil // there is no body to edit
	case undo == nil || !source.Does(stmt, undo) || !source.OwnsLines(stmt):
		return nil
	case source.HasComment(stmt.Pos(), stmt.End()) || source.HasFixedTest(start.Pos()):
		return nil
	case !source.MeansTheSame(undo, body.Body.Lbrace+1) || !source.IsSteady(undo, claim.Site()):
		return nil
	case claim.Kind == lifetime.Tally || claim.Wait != nil && !claim.Wait.Blocks():
		return nil // the next call could be refused, as the goroutine answers before it releases
	case !startsOnce(claim, work), !releasesOnce(claim, release), !endsByItself(work), worksOn(work):
		return nil
	}
	deferred := "defer " + source.Print(undo)
	if _, isCall := undo.(*ast.CallExpr); !isCall {
		deferred = "defer func() { " + source.Print(undo) + " }()"
	}
	removal, comments := source.Remove(stmt)
	addition := source.Prepend(body.Body, deferred+comments)
	if addition == nil {
		return nil
	}
	return append(addition, removal)
}

// startsOnce reports whether the goroutine starts exactly when the permit has been taken, and no other does.
func startsOnce(claim lifetime.Claim, work *flow.Task) bool {
	origin := work.Origin
	if origin.Task != claim.Task || origin.Loop != claim.Loop || !claim.Dominates(origin) {
		return false
	}
	bypass := lifetime.First(lifetime.Reachable(claim.Node, func(n *flow.Node) bool { return n == origin }), lifetime.Is(flow.Exit, flow.Again))
	isOther := func(task *flow.Task) bool {
		return task != work && task.Mode == flow.Goroutine && lifetime.Labour(task) != nil
	}
	return bypass == nil && !slices.ContainsFunc(claim.Tasks(), isOther)
}

// releasesOnce reports whether one statement is all that gives the permit back, and does nothing else.
func releasesOnce(claim lifetime.Claim, release *flow.Node) bool {
	helper := release.Frame.Entered()
	return lifetime.First(claim.Graph().Nodes, func(n *flow.Node) bool {
		if helper != nil && n.Frame.Inside(helper) {
			return n != release && n != release.Wait && !lifetime.Inert(n)
		}
		return claim.GivenBack(n) && n.Site() != release.Site()
	}) == nil
}

// endsByItself reports whether a goroutine gets to its deferred calls even if the waiter has left, or waits for the next permit.
func endsByItself(work *flow.Task) bool {
	hasRoom := func(send *flow.Node) bool {
		room, known := lifetime.Capacity(send.Obj)
		isFresh := work.Origin.Loop == nil || work.Origin.Loop.Renews(send.Obj)
		isRival := func(n *flow.Node) bool { return n.Op == flow.Send && n != send && (n.Task != work || n.Precedes(send)) }
		return known && room > 0 && isFresh && send.Loop == nil && lifetime.First(send.Graph().On(send.Obj), isRival) == nil
	}
	return work.Exit != nil && lifetime.First(work.Nodes, func(n *flow.Node) bool {
		switch {
		case n.Op == flow.Lock:
			return lifetime.First(work.Parent().Nodes, func(m *flow.Node) bool { return m.Op == flow.Lock && m.Obj.MayBe(n.Obj) }) != nil
		case n.Op == flow.Wait && lifetime.Unbounded(n):
			return n.Arms[0].Op != flow.Send || !hasRoom(n.Arms[0])
		}
		return false
	}) == nil
}

// worksOn reports whether the waiter does more work, which would then have no permit.
func worksOn(work *flow.Task) bool {
	return lifetime.First(work.Origin.Following(), func(n *flow.Node) bool {
		return lifetime.Works(n) && (n.Deferred == nil || n.Deferred.ID > work.Origin.ID)
	}) != nil
}
