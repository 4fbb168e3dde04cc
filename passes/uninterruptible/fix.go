package uninterruptible

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/lower"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/syntax"
)

// useTwin calls the twin that takes the function's context. It does so if the call is shown to be
// ordinary work, and not cleanup that must run when the context has ended. blocking is the event that waits.
func useTwin(source syntax.Package, call, blocking *flow.Node, ctx *flow.Value) []analysis.TextEdit {
	expr := source.Call(call.Pos())
	if expr == nil || !call.Frame.Own || blocking.Op != flow.Call {
		return nil
	}
	callee, ok := expr.Fun.(*ast.SelectorExpr)
	switch {
	case !ok || !hasTwin(source, callee, call.Model.Twin) || !source.TakesPlainArguments(expr):
		return nil
	case ctx.Kind != flow.Param || ctx.Frame != call.Frame:
		return nil // a closure may run when the function's context is long over
	case lifetime.IsRouter(ctx):
		return nil // its request may have been replaced
	case !source.Visible(ctx.Pos, expr.Pos()) || !keepsItsMeaning(source, call.Graph(), ctx) || source.HasFixedTest(call.Pos()):
		return nil
	case takesOutcome(call.Frame) || mayBeCleanup(blocking, ctx) || isCalledForCleanup(call, ctx):
		return nil
	case outlivesCall(call):
		return nil // the caller may cancel, and then read on
	case !bearsFailure(call, blocking), mayLeaveHalfDone(source, blocking, ctx):
		return nil
	}
	argument := source.Name(ctx.Pos)
	if ctx.Class != sketch.Context {
		argument += ".Context()"
	}
	if len(expr.Args) > 0 {
		argument += ","
		if source.Fset.Position(expr.Lparen).Line == source.Fset.Position(expr.Args[0].Pos()).Line {
			argument += " "
		}
	}
	return []analysis.TextEdit{syntax.Replace(callee.Sel.Pos(), callee.Sel.End(), call.Model.Twin), syntax.Insert(expr.Lparen+1, argument)}
}

// hasTwin reports whether the name of the twin, in the callee's place, would be the library's own,
// which differs only by a first parameter. A wrapper's method of that name may be the very function that makes the call.
func hasTwin(source syntax.Package, callee *ast.SelectorExpr, name string) bool {
	plain, ok := source.Info.Uses[callee.Sel].(*types.Func)
	if !ok || name != plain.Name()+"Context" && name != plain.Name()+"WithContext" {
		return false
	}
	member := plain.Pkg().Scope().Lookup(name)
	if selection := source.Info.Selections[callee]; selection != nil {
		var path []int
		member, path, _ = types.LookupFieldOrMethod(selection.Recv(), true, nil, name)
		if member == nil || !slices.Equal(path[:len(path)-1], selection.Index()[:len(selection.Index())-1]) {
			return false
		}
	}
	twin, ok := member.(*types.Func)
	return ok && twin.Signature().Params().Len() == plain.Signature().Params().Len()+1
}

// keepsItsMeaning reports whether the parameter always holds a context that ends just when the caller's does.
func keepsItsMeaning(source syntax.Package, g *flow.Graph, ctx *flow.Value) bool {
	changesIt := func(change ast.Node) bool {
		assign, ok := change.(*ast.AssignStmt)
		if !ok {
			return true
		}
		made, ok := assign.Rhs[0].(*ast.CallExpr)
		annotates := ok && len(made.Args) > 0 && models.Of(source.CalleeName(made)).Effect == models.Annotate
		return !annotates || !source.Visible(ctx.Pos, made.Pos()) || types.ExprString(made.Args[0]) != source.Name(ctx.Pos)
	}
	type question struct{ *flow.Value }
	return flow.Remember(g, question{ctx}, func() bool {
		return !slices.ContainsFunc(source.Assignments(source.At(ctx.Pos)), changesIt)
	})
}

// takesOutcome reports whether a function is told of an error, which the end of its context may have caused.
func takesOutcome(f *flow.Frame) bool {
	return slices.ContainsFunc(f.Args, func(arg *flow.Value) bool { return arg.Class == sketch.Error })
}

// mayBeCleanup reports whether a call can follow anything but work that is known to have succeeded.
func mayBeCleanup(call *flow.Node, ctx *flow.Value) bool {
	if call.Deferred != nil || afterTrouble(call.Task, ctx, true)[call] {
		return true
	}
	// Where nobody asks how it went, it is as likely to undo what came before as to add to it.
	return call.Flags&sketch.Unused != 0 && lifetime.First(call.Task.Nodes, func(n *flow.Node) bool {
		return n != call && lifetime.Works(n) && n.Precedes(call)
	}) != nil
}

// isCalledForCleanup reports whether the package calls the function in a defer, after a failure or with no context.
func isCalledForCleanup(call *flow.Node, ctx *flow.Value) bool {
	g := call.Graph()
	if call.Frame.Func != g.Func {
		return call.Task.Frame() != call.Frame // a literal that is called in sight has not been judged for all its calls
	}
	callers, _ := g.Package.Users(g.Func.Name)
	return slices.ContainsFunc(callers, func(caller *flow.Graph) bool {
		return lifetime.First(caller.Nodes, func(n *flow.Node) bool {
			args := n.Args
			if unfolded := n.Frame.Func == g.Func && n.Pos() == call.Pos(); unfolded && caller != g {
				args = n.Frame.Args
			} else if n.Name != g.Func.Name {
				return false
			}
			if int(ctx.Int) >= len(args) {
				return true
			}
			given := args[ctx.Int]
			return given.Kind == flow.Zero || n.Op == flow.Defer || n.Deferred != nil || afterTrouble(n.Task, given, false)[n]
		}) != nil
	})
}

// afterTrouble returns the events of a task that can follow a failure, a wait, or the end of ctx.
// If wary, that includes whatever follows unseen code that was given ctx, which may succeed because ctx has ended.
func afterTrouble(task *flow.Task, ctx *flow.Value, wary bool) map[*flow.Node]bool {
	type question struct {
		task *flow.Task
		ctx  *flow.Value
		wary bool
	}
	return flow.Remember(task.Entry.Graph(), question{task, ctx, wary}, func() map[*flow.Node]bool {
		after, certain := map[*flow.Node]bool{}, map[*flow.Node]bool{}
		for _, n := range task.Nodes {
			failure := lifetime.Failure(n)
			switch {
			case certain[n]:
			case showsEndOfWork(n, ctx, wary):
				for _, later := range lifetime.Reachable(n, func(m *flow.Node) bool { return certain[m] }) {
					after[later], certain[later] = true, true
				}
			case failure != nil && lifetime.Unseen(n) && (lifetime.MayWatch(n, ctx) || wary && isHeeded(n)):
				succeeded := func(m *flow.Node) bool { return certain[m] || m.Op == flow.Assume && !m.Holds && m.Obj.MayBe(failure) }
				for _, later := range lifetime.Reachable(n, succeeded) {
					after[later] = true
				}
			}
		}
		return after
	})
}

// showsEndOfWork reports whether n is a sign that the work is over, whatever tests follow.
func showsEndOfWork(n *flow.Node, ctx *flow.Value, wary bool) bool {
	switch n.Op {
	case flow.Assume:
		if n.Holds {
			return wary && n.Obj.Class == sketch.Error && n.Frame.Own
		}
		return lifetime.IsAbsent(n, ctx) || wary && isVerdict(n.Obj)
	case flow.Recv:
		return n.Context() != nil || wary && n.Wait.Blocks()
	case flow.Cancel:
		return lifetime.Cancels(n, ctx)
	case flow.Join, flow.Sleep, flow.Wake:
		return wary
	case flow.Call:
		return wary && (answersClient(n) || mayOutlast(n, ctx))
	}
	return false
}

// isHeeded reports whether the failure of a call can matter: the function asks for it, or it is work in another process.
func isHeeded(call *flow.Node) bool {
	return call.Flags&sketch.Unused == 0 || call.Model.Has(models.Remote)
}

// isVerdict reports whether v may be how unseen work of the program's own says whether it has succeeded.
func isVerdict(v *flow.Value) bool {
	if v.Kind != flow.Result || v.Class != sketch.Bool || !lifetime.Works(v.Node) {
		return false
	}
	return v.Node.Name == "" || v.Node.Flags&sketch.Invoke != 0 || v.Node.CalleeHas(sketch.Active)
}

// answersClient reports whether a call may write a handler's response, after which the client is free to leave.
func answersClient(call *flow.Node) bool {
	isResponse := func(arg *flow.Value) bool { return arg.Class == sketch.Response }
	return slices.ContainsFunc(call.Args, isResponse) && models.Member(call.Name) != "Header"
}

// mayOutlast reports whether a call is given ctx, and can return without an error when that has ended.
func mayOutlast(call *flow.Node, ctx *flow.Value) bool {
	if !lifetime.Unseen(call) || call.CalleeHas(sketch.ReadsContext) || lifetime.GetsValue(call) && ctx.Class != sketch.Context {
		return false
	}
	givesData := len(call.Results) > 0 && !call.Results[0].Class.Callable() && call.Results[0].Class != sketch.Error && call.Results[0].Class != sketch.Bool
	waitsForNothing := call.Name != "" && call.Flags&sketch.Invoke == 0 && !call.CalleeHas(sketch.Active)
	switch {
	case models.KeepsNothing(call.Name, call.Model), strings.HasPrefix(call.Name, lower.Request+"."):
		return false
	case givesData && lifetime.Failure(call) != nil:
		return false // it fetches something, and fails if it cannot
	case waitsForNothing && (givesData || len(call.Results) == 0 && lifetime.Reports(call)):
		return false // it builds something, or logs
	}
	return lifetime.MayWatch(call, ctx)
}

// outlivesCall reports whether something that the twin would bind to the context may leave the function.
func outlivesCall(call *flow.Node) bool {
	return twinModel(call).Has(models.Bound) && resultOf(call).Outliver() != nil
}

func twinModel(call *flow.Node) models.Model {
	return models.Of(strings.TrimSuffix(call.Name, models.Member(call.Name)) + call.Model.Twin)
}

// resultOf returns the life of what a call gives, within the function that makes it.
func resultOf(call *flow.Node) lifetime.Stay {
	return lifetime.Stay{Values: call.Results[:1], Start: call, Frame: call.Frame}
}
