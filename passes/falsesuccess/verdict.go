package falsesuccess

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// A verdict is what a function that returns an error makes of an expiry.
type verdict struct {
	*judge.Function
	expiry *flow.Node
	frame  *flow.Frame
}

// verdicts returns one for each expiry in such a function, or in a helper that does little but wait.
func verdicts(f *judge.Function) []verdict {
	type question struct{}
	return flow.Remember(f.Graph, question{}, func() (found []verdict) {
		for _, expiry := range lifetime.Expiries(f.Graph) {
			frame := expiry.Frame.Owner()
			switch {
			case !lifetime.ReturnsError(frame), expiry.Deferred != nil:
			case len(expiry.Wait.Arms) == 1: // the end is all that it waits for
			case isAbsorbed(expiry), !lifetime.Near(expiry):
			default:
				found = append(found, verdict{f, expiry, frame})
			}
		}
		return found
	})
}

// isAbsorbed reports whether the expiry is in a callee that gives results, or has a callback whose error it may give.
// What a caller makes of that callee's error is not a verdict on the expiry.
func isAbsorbed(expiry *flow.Node) bool {
	callee := expiry.Frame.Entered()
	isCallback := func(arg *flow.Value) bool { return arg.Class.Callable() }
	return callee != nil && (len(callee.Results) > 1 || slices.ContainsFunc(callee.Args, isCallback))
}

func lastOf(values []*flow.Value) *flow.Value { return values[len(values)-1] }

// returnsNil reports whether the path leaves the function with an error that is nil in spite of the expiry.
func (v verdict) returnsNil(p *flow.Path) bool {
	if !v.isReturn(p.Node) {
		return false
	}
	err := p.Value(lastOf(p.Args))
	if truth := p.Truth(err); truth != flow.Maybe {
		return truth == flow.No
	}
	// A loop that stops starting the tasks of a group gives none of them a reason to fail.
	fromGroup := err.Kind == flow.Result && err.Node.Op == flow.Join
	return fromGroup && v.expiry.Loop != nil && !tasksNotice(err.Node)
}

// tasksNotice reports whether the tasks of a group may fail for the same reason.
func tasksNotice(join *flow.Node) bool {
	if !join.Obj.Local() && join.Obj.GroupContext() == nil {
		return true // it has tasks that are out of sight
	}
	return slices.ContainsFunc(lifetime.Awaited(join), func(task *flow.Task) bool {
		return task.Origin.Loop == nil && lifetime.Any(lifetime.Nodes(task), usesContext)
	})
}

func usesContext(n *flow.Node) bool { return len(lifetime.Uses(n)) > 0 }

func (v verdict) isReturn(n *flow.Node) bool { return n.Op == flow.Return && n.Frame == v.frame }

// leaves reports whether the path has come back to the wait, or gone past the function's return.
func (v verdict) leaves(p *flow.Path) bool {
	return p.Node == v.expiry.Wait || v.isReturn(p.Before.Node)
}

// anyReturn reports whether pick picks one of the function's returns.
func (v verdict) anyReturn(pick func(*flow.Node) bool) bool {
	return lifetime.Any(v.All(flow.Return), func(ret *flow.Node) bool { return ret.Frame == v.frame && pick(ret) })
}

// canSucceed reports whether the function has a way to return nil other than the expiry.
func (v verdict) canSucceed() bool {
	return v.anyReturn(func(ret *flow.Node) bool { return !v.expiry.Dominates(ret) && !lifetime.Failed(flow.From(ret)) })
}

const adviseContextError = "return the context's error"

func (v verdict) advice() string {
	if v.expiry.Context() == nil {
		return "return an error that says that time ran out"
	}
	return adviseContextError
}
