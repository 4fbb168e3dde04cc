package uninterruptible

import (
	"go/ast"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/lower"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/syntax"
)

// A blindCall is a call to another process that lacks the context at hand.
type blindCall struct {
	*flow.Node            // where the context should go in
	blocking   *flow.Node // the call that waits, or the return that hands out a command
	ctx        *flow.Value
}

// blindCalls returns the calls that could have had a context, and for which the function answers.
func blindCalls(f *judge.Function) []blindCall {
	type question struct{}
	return flow.Remember(f.Graph, question{}, func() (calls []blindCall) {
		for _, n := range f.All(flow.Call) {
			if !n.Model.IsBlind() || n.Model.Has(models.Reads) || models.RunsInTransaction(n.Name) {
				continue
			}
			if n.Model.IsDeclaredSlow() && len(lifetime.Given(n)) > 0 {
				continue // it gets one after all, as a value of another type
			}
			call := blindCall{n, n, owedContext(f, n)}
			if call.ctx != nil && n.Model.Has(models.Carries) {
				call.blocking = blindRun(f, n)
			}
			if call.ctx != nil && call.blocking != nil {
				calls = append(calls, call)
			}
		}
		return calls
	})
}

func (c blindCall) isCommand() bool { return c.Model.Twin == "CommandContext" }

func (c blindCall) suspect(f *judge.Function, harm, advice string) *judge.Candidate {
	pos := c.Pos()
	if twin := twinOfCallee(f, c.Node); twin != "" {
		pos, advice = c.Site(), "use "+twin
	} else if isOutOfScope(f, c.ctx, c.Node) {
		advice = "give this function the context, and " + advice
	}
	return f.Suspect(pos, "%s is not given %s, so %s", f.Callee(pos), f.ContextName(c.ctx), harm).
		StepAt(c.ctx.Pos, "the context is at hand").Step(c.Node, "but is not used here").Step(c.blocking, "so nothing ends the call").
		Advise("%s", advice).CausedAt(c.ctx.Pos)
}

func (c blindCall) offerFix(f *judge.Function, found *judge.Candidate) {
	found.Fix("Pass the context", useTwin(f.Source, c.Node, c.blocking, c.ctx))
}

// isOutOfScope reports whether a call is written in a function to which ctx is not passed.
func isOutOfScope(f *judge.Function, ctx *flow.Value, call *flow.Node) bool {
	if ctx.Kind == flow.Content || slices.Contains(call.Frame.Args, ctx) {
		return false
	}
	holder, _ := syntax.Enclosing[*ast.FuncDecl](f.Source, ctx.Pos)
	caller, _ := syntax.Enclosing[*ast.FuncDecl](f.Source, call.Pos())
	return holder != nil && holder != caller
}

// owedContext returns the context that it is for this function to bring to a call, or nil.
func owedContext(f *judge.Function, call *flow.Node) *flow.Value {
	if call.Task.Mode == flow.Goroutine {
		return nil // that is how such a call is made interruptible
	}
	ctx := callContext(f, call)
	switch {
	case ctx == nil, call.Frame.Own, buildsForCaller(call), twinOfCallee(f, call) != "":
		return ctx
	case lifetime.InBlindHelper(call) && (lifetime.FollowsOwnDeadline(call, ctx) || isWholeJob(f, call, ctx)):
		return ctx
	}
	return nil
}

// buildsForCaller reports whether a helper makes a request, command or connection for its caller to use.
func buildsForCaller(call *flow.Node) bool {
	if call.Model.Twin == "" || !call.Local() {
		return false
	}
	builds := call.Model.Has(models.Carries) || call.Model.Has(models.Opens) && lifetime.Near(call)
	return builds && call.Frame.Entered().Gives(call.Results[0])
}

// twinOfCallee returns the form with a context of the helper that makes a call with none, or "".
func twinOfCallee(f *judge.Function, call *flow.Node) string {
	if !call.Model.IsBlind() || call.Frame.Remoteness() != 1 {
		return ""
	}
	return lower.ContextTwin(f.Source.StaticCallee(call.Site()))
}

// isWholeJob reports whether a call is in this package, and the function does nothing with its context but check it beforehand.
func isWholeJob(f *judge.Function, call *flow.Node, ctx *flow.Value) bool {
	type question struct{ *flow.Value }
	isWorkedUnder := flow.Remember(f.Graph, question{ctx}, func() bool {
		return lifetime.Any(f.All(flow.Call), func(n *flow.Node) bool { return lifetime.MayWatch(n, ctx) })
	})
	return call.Local() && !isWorkedUnder && lifetime.Any(passedChecks(f), func(check *flow.Node) bool {
		return check.Frame.Own && check.Wait.Arms[0].Context() == ctx && check.Dominates(call)
	})
}

// blindRun returns the event that runs a request or command with no context, or that exports the command; or nil.
func blindRun(f *judge.Function, made *flow.Node) *flow.Node {
	v := made.Results[0]
	uses := handlings(f)[v]
	mayBind := func(n *flow.Node) bool {
		kills := n.Model.Has(models.Interrupts) && !lifetime.Closes(n)
		return kills || n.Task != made.Task || len(lifetime.Given(n)) > 0 || models.Member(n.Name) == "Start"
	}
	if lifetime.Any(uses, mayBind) {
		return nil
	}
	exports := made.Model.Twin == "CommandContext" && f.IsExported()
	return lifetime.First(uses, func(n *flow.Node) bool {
		return slices.ContainsFunc(n.Args, v.MayBe) && (n.Model.Has(models.Remote) || n.Ends() && exports)
	})
}

// handlings returns, for each value, the calls and last returns that are given it or a part of it.
func handlings(f *judge.Function) map[*flow.Value][]*flow.Node {
	type question struct{}
	return flow.Remember(f.Graph, question{}, func() map[*flow.Value][]*flow.Node {
		byValue := map[*flow.Value][]*flow.Node{}
		for _, n := range lifetime.Filter(f.Nodes, func(n *flow.Node) bool { return n.Op == flow.Call || n.Ends() }) {
			for _, arg := range n.Args {
				for _, owner := range arg.Owners() {
					for _, v := range owner.Alts() {
						byValue[v] = append(byValue[v], n)
					}
				}
			}
		}
		return byValue
	})
}
