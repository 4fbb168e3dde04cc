package passes

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/syntax"
)

// Each function here returns no edits unless they are safe to apply unread.

// deferCancel defers the cancel function, if nothing that outlives the function uses the context.
func (d derivation) deferCancel() []analysis.TextEdit {
	if d.Loop != nil || d.outlivesFunction() {
		return nil
	}
	site := d.Site()
	assign, ok := d.source.Statement(site).(*ast.AssignStmt)
	if !ok || len(assign.Lhs) != 2 || len(assign.Rhs) != 1 {
		return nil
	}
	if assign.Rhs[0] != d.source.Call(site) || !d.source.IsContext(assign.Lhs[0]) {
		return nil
	}
	id, ok := assign.Lhs[1].(*ast.Ident)
	if !ok {
		return nil
	}
	name, edits := id.Name, []analysis.TextEdit(nil)
	if syntax.IsBlank(id) {
		if assign.Tok != token.DEFINE && (!d.source.DeclaredHere(assign.Lhs[0]) || d.source.HasGoto(site)) {
			return nil
		}
		name = d.source.FreshName(assign.Pos(), "cancel")
		edits = append(edits, syntax.Replace(id.Pos(), assign.Rhs[0].Pos(), name+" := "))
	}
	cause := ""
	if d.source.TakesArgument(d.source.Call(site), 1) {
		cause = "nil"
	}
	return append(edits, d.source.After(assign, "defer "+name+"("+cause+")"))
}

func (d derivation) outlivesFunction() bool {
	keptOutside := func(n *flow.Node) bool { return n.Obj.Kind != flow.Object }
	if d.Frame.Owner() != d.Task.Frame() || anyOf(d.cancel.Keepers(), keptOutside) {
		return true
	}
	cancels := func(n *flow.Node) bool { return n.Op == flow.Cancel && n.Obj == d.cancel }
	stopsOnPurpose := anyOf(d.Task.Nodes, cancels) && !anyOf(d.Nodes, d.handsOn)
	return anyOf(d.Nodes[d.ID+1:], func(n *flow.Node) bool {
		if n.Task != d.Task {
			return !stopsOnPurpose && lifetime.MayWatch(n, d.Obj) || lifetime.Cancels(n, d.Obj)
		}
		if n.Name == startCommand || n.Deferred != nil && n.Deferred.ID < d.ID {
			return lifetime.MayWatch(n, d.Obj) // it would still run after the new defer
		}
		if n.Op != flow.Call {
			return lifetime.Releases(n) && (n.Carries(d.Obj) || n.Carries(d.cancel))
		}
		if !lifetime.MayWatch(n, d.Obj) || lifetime.Reports(n) {
			return false
		}
		// An unseen call may keep the context in what it returns, or, if it cannot fail, for work of its own.
		return lifetime.Failure(n) == nil || slices.ContainsFunc(n.Results[:len(n.Results)-1], d.mayOutlive)
	})
}

// mayOutlive reports whether a call's result can refer to the context after the function has returned.
func (d derivation) mayOutlive(result *flow.Value) bool {
	refers := func(v *flow.Value) bool {
		return v != nil && !v.Class.Scalar() && (v.Holds(result) || slices.Contains(v.Owners(), result))
	}
	return !result.Class.Scalar() && anyOf(d.Task.Nodes, func(n *flow.Node) bool {
		return lifetime.Releases(n) && n.Op != flow.Call && slices.ContainsFunc(n.Operands(), refers)
	})
}

// labelBreak makes a stray break leave the loop, unless that would pass off work left undone as success.
func (c *checker) labelBreak(arm *flow.Node) []analysis.TextEdit {
	leave := c.strayBreak(arm)
	if leave == nil {
		return nil
	}
	v := verdict{c, arm, arm.Frame}
	if arm.Loop.Counted && lifetime.ReturnsError(arm.Frame) && flow.From(arm).Search(v.returnsNil, nil) != nil {
		return nil
	}
	label, edits := c.source.LabelLoop(arm.Pos())
	if label == "" {
		return nil
	}
	return append(edits, syntax.Replace(leave.End(), leave.End(), " "+label))
}

// giveBack repeats the task's cleanup on the path where the task does not start.
func (c *checker) giveBack(
	claim lifetime.Claim, leak *flow.Path, fork, cleanup *flow.Node, handOffs []*flow.Node,
) []analysis.TextEdit {
	place := lifetime.First(leak.Nodes(), func(n *flow.Node) bool {
		inOwnCode := n.Frame == claim.Frame.Owner() && n.Local() && n.Deferred == nil
		return n != fork && inOwnCode && n.Op != flow.Assume && fork.Dominates(n)
	})
	if place == nil || cleanup.Graph() != c.Graph || !claim.Dominates(place) {
		return nil
	}
	if claim.Loop != fork.Loop || claim.Kind == lifetime.Entry {
		return nil
	}
	givesBackToo := func(n *flow.Node) bool {
		if !claim.GivenBack(n) {
			return false
		}
		earlier := n.Precedes(place) && claim.Precedes(n)
		return earlier || place.Precedes(n) && n.Deferred != nil
	}
	if n, known := claim.Amount(); !known || n != 1 || anyOf(claim.Task.Nodes, givesBackToo) {
		return nil
	}
	branch, undo := c.source.Branch(place.Pos()), c.source.Action(cleanup.Site())
	if branch == nil || branch.Pos() < claim.Site() || undo == nil || !c.source.MeansTheSame(undo, branch.Pos()) {
		return nil
	}
	if anyOf(handOffs, func(n *flow.Node) bool { return n.Precedes(place) }) {
		return nil
	}
	// The statement that leaves comes after it, so that must not need what was given back.
	if claim.Kind >= lifetime.Lock && c.source.Shares(branch, undo) {
		return nil
	}
	return []analysis.TextEdit{c.source.Before(branch, c.source.Print(undo))}
}

// moveRelease moves the waiter's only release into a defer at the top of the goroutine.
func (p permit) moveRelease(release *flow.Node, work *flow.Task) []analysis.TextEdit {
	start, ok := p.source.At(work.Origin.Pos()).(*ast.GoStmt)
	if !ok || !work.Origin.Frame.Own {
		return nil
	}
	if work.Origin.Loop != p.claim.Loop || work.Parent() != p.claim.Task || len(p.claim.Carriers()) > 0 {
		return nil
	}
	body, ok := start.Call.Fun.(*ast.FuncLit)
	stmt, undo := p.source.Statement(release.Site()), p.source.Action(release.Site())
	if release.Deferred != nil && release.Deferred.Frame.Own {
		stmt = p.source.Statement(release.Deferred.Pos())
	}
	if !ok || undo == nil || len(body.Body.List) == 0 {
		return nil
	}
	if !p.source.Does(stmt, undo) || !p.source.MeansTheSame(undo, body.Body.List[0].Pos()) {
		return nil
	}
	others := anyOf(p.Nodes, func(n *flow.Node) bool { return p.claim.GivenBack(n) && n.Site() != release.Site() })
	endsPass := func(q *flow.Path) bool { return q.Op == flow.Exit || q.Op == flow.Again }
	bypass := flow.From(p.claim.Node).Search(endsPass, nodeIn(work.Origin))
	if others || bypass != nil || slices.ContainsFunc(p.Tasks, func(t *flow.Task) bool { return t != work && p.covers(t) }) {
		return nil
	}
	worksOn := anyOf(p.claim.Task.Nodes, func(n *flow.Node) bool {
		return lifetime.Works(n) && work.Origin.Precedes(n) && n.Deferred == nil
	})
	if worksOn || p.source.IsReassigned(undo) {
		return nil
	}
	deferred := "defer " + p.source.Print(undo)
	if _, isCall := undo.(*ast.CallExpr); !isCall {
		deferred = "defer func() { " + p.source.Print(undo) + " }()"
	}
	return append([]analysis.TextEdit{p.source.Remove(stmt)}, p.source.Prepend(start, body.Body, deferred)...)
}

// addBuffer gives room for one value to a channel that was made without any.
func (c *checker) addBuffer(ch *flow.Value) []analysis.TextEdit {
	made := c.source.Call(ch.Pos)
	if made == nil || len(made.Args) != 1 {
		return nil
	}
	return []analysis.TextEdit{syntax.Replace(made.Args[0].End(), made.Args[0].End(), ", 1")}
}

// useErrorsIs turns a comparison with == or != into a call of errors.Is.
func (c *checker) useErrorsIs(test *flow.Node) []analysis.TextEdit {
	comparison, ok := c.source.At(test.Pos()).(*ast.BinaryExpr)
	if !ok || !test.Local() {
		return nil
	}
	pkg, edits := c.source.Import(comparison.Pos(), "errors")
	if pkg == "" {
		return nil
	}
	err, target := comparison.X, comparison.Y
	if c.source.IsFrom(err, "context") {
		err, target = target, err
	}
	call := pkg + ".Is(" + c.source.Print(err) + ", " + c.source.Print(target) + ")"
	if comparison.Op == token.NEQ {
		call = "!" + call
	}
	return append(edits, syntax.Replace(comparison.Pos(), comparison.End(), call))
}

// useTwin calls the twin that takes a context, where that differs only by its first parameter.
func (c *checker) useTwin(call *flow.Node, ctx *flow.Value) []analysis.TextEdit {
	expr := c.source.Call(call.Pos())
	if expr == nil || !strings.HasPrefix(call.Model.Twin, models.Member(call.Name)) || ctx.Kind != flow.Param {
		return nil
	}
	callee, ok := expr.Fun.(*ast.SelectorExpr)
	if !ok || !c.source.HasMember(callee, call.Model.Twin) || !c.source.Visible(ctx.Pos, expr.Pos()) || len(ctx.Keepers()) > 1 {
		return nil
	}
	if !c.source.TakesPlainArguments(expr) {
		return nil
	}
	arguments := c.contextName(ctx)
	if len(expr.Args) > 0 {
		arguments += ", "
	}
	return []analysis.TextEdit{syntax.Replace(callee.Sel.Pos(), expr.Lparen+1, call.Model.Twin+"("+arguments)}
}
