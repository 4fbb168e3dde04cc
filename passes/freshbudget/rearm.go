package freshbudget

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// A rearming is a timeout that ends a loop, and that each pass of the loop starts again.
type rearming struct {
	start, expiry *flow.Node
}

func rearmings(f *judge.Function) []rearming {
	type question struct{}
	return flow.Remember(f.Graph, question{}, func() (found []rearming) {
		for _, expiry := range lifetime.Filter(f.All(flow.Recv), isTimeoutInLoop) {
			loop := expiry.Loop
			start := lifetime.First(loop.Nodes(), func(n *flow.Node) bool { return starts(n, expiry) })
			switch {
			case start == nil:
			case loop.Renews(start.Val) || start.Val.DependsOn(lifetime.ReadsClock): // it may be the time that is left
			case !flow.Own(expiry, loop.Head) || !lifetime.Near(expiry): // it limits one round of a callee's own work
			case flow.From(expiry).Reach(loop.Head, nil) != nil: // it does not end the loop
			default:
				found = append(found, rearming{start, expiry})
			}
		}
		return found
	})
}

func isTimeoutInLoop(arm *flow.Node) bool {
	if arm.Loop == nil || len(arm.Wait.Arms) < 2 || !arm.Wait.Blocks() {
		return false
	}
	return arm.Context() != nil || arm.Timer() != nil && !arm.Periodic()
}

func starts(n, expiry *flow.Node) bool {
	if ctx := expiry.Context(); ctx != nil {
		return n.Op == flow.Derive && n.Obj == ctx && n.Model.Has(models.Timed) && !n.Model.Has(models.Absolute)
	}
	return n.Op == flow.StartTimer && n.Obj == expiry.Timer()
}

// isTick reports whether another arm of the wait is taken merely because time has passed.
func (r rearming) isTick(arm *flow.Node) bool {
	if arm == r.expiry || !arm.Timed() {
		return false
	}
	return arm.Timer() != nil || arm.Flags&sketch.Unused != 0 && !arm.Loop.Counted
}

// restart returns a path from an arm to the next start of the timeout that shows no progress, or nil.
func (r rearming) restart(arm *flow.Node, showsProgress func(*flow.Node) bool) *flow.Path {
	if arm.Dominates(r.start) && arm.Timer() == nil {
		return nil // a case that restarts the timer for a message keeps an idle timeout
	}
	return flow.From(arm).Reach(r.start, func(p *flow.Path) bool {
		return !r.expiry.Loop.Contains(p.Node) || p.Node == r.expiry.Wait || p.Node != r.start && showsProgress(p.Node)
	})
}

func (r rearming) suspect(f *judge.Function, arm *flow.Node, again *flow.Path, after string) {
	f.Suspect(r.start.Site(), "this timeout starts again after %s, so the wait as a whole has no limit", after).
		Step(r.start, "each pass starts a new timeout").Step(arm, "this case comes first and repeats the loop").
		Step(r.expiry, "so this may never be reached").
		Advise("start the timeout once, before the loop").Along(again)
}
