package ignoreddone

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/syntax"
)

// labelBreak makes a stray break leave its loop, if the jump is shown to skip nothing that is owed and to land somewhere safe.
func labelBreak(source syntax.Package, arm *flow.Node) []analysis.TextEdit {
	clause, ok := syntax.Enclosing[*ast.CommClause](source, arm.Pos())
	if !ok || !arm.Local() || arm.Loop == nil {
		return nil
	}
	leave := syntax.StrayBreak(clause)
	j := jump{source, arm, source.Loop(arm.Pos())}
	switch {
	case leave == nil || j.loop == nil || !source.CanEdit(arm.Pos()):
		return nil
	case !arm.Frame.Own || arm.Pos() > clause.Colon:
		return nil // the loop has other users, or the break is another case's
	case source.HasGoto(arm.Pos()) || source.HasFixedTest(arm.Pos()):
		return nil // there are paths that the checks below do not see
	case !j.leavesPassWhole(), !j.skipsNoWindUp(), !j.strandsNobody(), !j.landsSafely():
		return nil
	}
	label, edits := source.LabelLoop(j.loop)
	if label == "" {
		return nil
	}
	return append(edits, syntax.Insert(leave.End(), " "+label))
}

// A jump leads from an arm of a select to the end of the loop round it.
type jump struct {
	source syntax.Package
	arm    *flow.Node
	loop   ast.Stmt
}

// leavesPassWhole reports whether the pass has begun nothing when it jumps, or has nothing left to do.
func (j jump) leavesPassWhole() bool {
	endsPass := func(n *flow.Node) bool { return n.Op == flow.Again && n.Loop == j.arm.Loop }
	begins := func(n *flow.Node) bool {
		onTheWay := n.Precedes(j.arm.Wait) && n != j.arm.Wait || j.arm.Dominates(n) && n != j.arm
		return onTheWay && !lifetime.Inert(n) && n.Op != flow.StartTimer && n.Op != flow.Defer
	}
	remains := func(n *flow.Node) bool { return !j.arm.Dominates(n) && !lifetime.Inert(n) }
	return lifetime.First(j.arm.Loop.Nodes(), begins) == nil || lifetime.First(lifetime.Reachable(j.arm, endsPass), remains) == nil
}

// skipsNoWindUp reports whether the loop's other ways out do nothing that the jump would leave undone, such as a close or a flush.
func (j jump) skipsNoWindUp() bool {
	return lifetime.First(lifetime.Reachable(j.arm.Loop.Head, nil), func(n *flow.Node) bool {
		at := n.Site()
		onWayOut := !j.arm.Loop.Contains(n) && j.loop.Pos() <= at && at < j.loop.End()
		return onWayOut && n.Deferred == nil && !lifetime.Inert(n)
	}) == nil
}

// strandsNobody reports whether nothing waits for the passes that the jump leaves out.
func (j jump) strandsNobody() bool {
	loop := j.arm.Loop
	inLoop := func(n *flow.Node) bool {
		origin := lifetime.OriginIn(j.arm.Task, n)
		return origin != nil && loop.Contains(origin)
	}
	events := slices.Clone(loop.Nodes())
	for _, task := range j.arm.Task.Descendants() {
		if inLoop(task.Entry) {
			events = append(events, task.Nodes...)
		}
	}
	balanced := slices.DeleteFunc(slices.Clone(lifetime.Claims(j.arm.Graph())), func(claim lifetime.Claim) bool {
		return !inLoop(claim.Node) || lifetime.First(events, claim.GivenBack) == nil
	})
	return lifetime.First(events, func(n *flow.Node) bool {
		isPaired := slices.ContainsFunc(balanced, func(claim lifetime.Claim) bool { return claim.Node == n || claim.GivenBack(n) })
		return !isPaired && j.isOwed(n)
	}) == nil
}

// isOwed reports whether code outside the loop may count on an event that no pass takes anything for.
func (j jump) isOwed(n *flow.Node) bool {
	switch n.Op {
	case flow.Subtract, flow.Release:
		return true
	case flow.Count:
		return n.Delta < 0
	case flow.Unlock:
		locks := func(m *flow.Node) bool { return m.Op == flow.Lock && m.Obj == n.Obj && m.ID > j.arm.Loop.Head.ID }
		return lifetime.Above(n, locks) == nil
	case flow.Close, flow.Cancel:
		return !j.isMadeByPass(n.Obj)
	case flow.Call:
		return lifetime.Closes(n) && !j.isMadeByPass(n.Args[0])
	case flow.Send, flow.Recv:
		return lifetime.Awaits(n) && !j.isMadeByPass(n.Obj) && j.isExpected(n)
	}
	return false
}

// isMadeByPass reports whether v is, or is part of, something that each pass makes or is sent, and not an item that lay ready.
func (j jump) isMadeByPass(v *flow.Value) bool {
	owners := v.Owners()
	return j.arm.Loop.Renews(owners[len(owners)-1])
}

// isExpected reports whether the other end of a channel may block for want of a send or receive.
func (j jump) isExpected(n *flow.Node) bool {
	peers, _ := lifetime.Peers(n.Graph(), n.Obj)
	blocks := func(peer *flow.Node) bool {
		return peer.Wait != nil && lifetime.Answers(peer, n) && lifetime.Alone(peer)
	}
	if n.Op == flow.Recv {
		return lifetime.Alone(n) || lifetime.First(peers, blocks) != nil // a sender counts on being heard out
	}
	// Unless the channel is closed, its receiver must know how many values to expect.
	if lifetime.First(peers, lifetime.Is(flow.Close)) != nil {
		return false
	}
	followsJump := j.arm.Precedes(n) && !j.arm.Dominates(n)
	return j.arm.Loop.Counted || followsJump || lifetime.First(peers, blocks) != nil
}

// landsSafely reports whether what follows the loop only winds up and returns, and passes nothing off as finished.
// It reads the source, since the graph leaves out what follows a loop that never ends.
func (j jump) landsSafely() bool {
	sequel, ok := j.source.Sequel(j.loop)
	if !ok {
		return false // an outer loop would come back here
	}
	signature, _ := j.source.Function(j.loop.Pos())
	for _, stmt := range sequel {
		if !j.source.OnlyReports(stmt, j.windsUp) {
			return false
		}
		switch stmt := stmt.(type) {
		case *ast.ExprStmt:
		case *ast.ReturnStmt:
			return signature.Results().Len() == 0 || j.returnsTruth(stmt, signature.Results())
		default:
			return false
		}
	}
	return signature.Results().Len() == 0 // or else it would lack a return
}

// windsUp reports whether a call is one that is right however the loop has ended.
func (j jump) windsUp(call *ast.CallExpr) bool {
	name := j.source.CalleeName(call)
	effects := []models.Effect{models.Join, models.Subtract, models.Unlock, models.StopTimer}
	return name == "close" || slices.Contains(effects, models.Of(name).Effect)
}

// returnsTruth reports whether the return after the loop is right for a loop that was cut short.
func (j jump) returnsTruth(ret *ast.ReturnStmt, results *types.Tuple) bool {
	if len(ret.Results) != results.Len() {
		return false
	}
	if call, ok := ret.Results[len(ret.Results)-1].(*ast.CallExpr); ok {
		if effect := models.Of(j.source.CalleeName(call)).Effect; effect == models.Err || effect == models.Cause {
			return j.arm.Context() != nil
		}
	}
	// If nothing else leads here, the return was written for this break.
	endless, ok := j.loop.(*ast.ForStmt)
	if !ok || endless.Cond != nil {
		return false
	}
	for n := range ast.Preorder(endless) {
		if other, ok := n.(*ast.BranchStmt); ok && other.Tok == token.BREAK && j.mayLeave(other) {
			return false
		}
	}
	return results.Len() == 1
}

// mayLeave reports whether a break can be one out of the loop.
func (j jump) mayLeave(leave *ast.BranchStmt) bool {
	if leave.Label != nil {
		return true
	}
	for _, n := range j.source.Path(leave.Pos()) {
		switch n.(type) {
		case *ast.ForStmt, *ast.RangeStmt, *ast.SelectStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt:
			return n == j.loop
		}
	}
	return true
}
