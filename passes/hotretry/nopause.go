package hotretry

import (
	"cmp"
	"go/token"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// noPause is a failure or rejection that is tried again at once, for as long as it lasts. A round trip is no pause.
var noPause = judge.Form{
	Name: "nopause",
	Harm: judge.Hang,
	Find: func(f *judge.Function) {
		for _, hot := range hotRetries(f) {
			if !hot.mayWaitItself(f) {
				hot.suspect(f)
			}
		}
	},
}

// A hotRetry is a retry, with the path on which it comes round again at once.
type hotRetry struct {
	retry
	again *flow.Path
}

const triedAtOnce = "when %s fails it is tried again at once, without limit, which only adds load"

func (hot hotRetry) suspect(f *judge.Function) {
	f.Suspect(hot.attempt.Site(), triedAtOnce, cmp.Or(f.Source.Callee(hot.attempt.Site()), "the send")).
		Step(hot.attempt, "this can be refused").Step(failureBranch(hot.again), "and the loop repeats it with no pause").
		Advise("wait before each new try, longer each time, and stop waiting when the work is called off").
		CausedAt(f.LoopPos(hot.loop)).About(f.LoopPos(hot.loop)).Along(hot.again)
}

func hotRetries(f *judge.Function) []hotRetry {
	type question struct{}
	return flow.Remember(f.Graph, question{}, func() (found []hotRetry) {
		for r := range candidates(f) {
			if r.attempt.Op == flow.Recv || !r.repeatsInput() || r.mayBeLocalOrWait() {
				continue
			}
			switch again := r.repeatAtOnce(); {
			case again == nil || again.Passes(r.limitsTries):
			case !r.endsOnSuccess() || !r.isKnown() && r.receives(): // it is no retry
			default:
				found = append(found, hotRetry{r, again})
			}
		}
		return found
	})
}

// isKnown reports whether the attempt is known to be refused without waiting.
func (r retry) isKnown() bool { return r.attempt.Op == flow.Wait || r.attempt.Model.Has(models.Remote) }

// mayBeLocalOrWait reports whether an unseen attempt has waits of its own, or is a named function that takes no context.
func (r retry) mayBeLocalOrWait() bool {
	isLocal := r.attempt.Name != "" && len(lifetime.Uses(r.attempt)) == 0
	return !r.isKnown() && (isLocal || r.attempt.CalleeHas(sketch.Active))
}

// repeatAtOnce returns a path from a failure of the attempt to its next run that has no pause, or nil.
func (r retry) repeatAtOnce() *flow.Path {
	if again := r.failure().Reach(r.attempt, r.mayPause); again != nil || !r.attempt.Model.Has(models.Remote) {
		return again
	}
	// The reply may say "not now", or a callee may make a failure of it.
	refuses := func(n *flow.Node) bool { return testsStatus(n) || n.Op == flow.Return && lifetime.Failed(flow.From(n)) }
	return flow.From(r.attempt).Search(func(p *flow.Path) bool {
		return p.Node == r.attempt && (p.Passes(refuses) || !r.attempt.Frame.Own && failureBranch(p) != nil)
	}, r.mayPause)
}

// mayPause reports whether a path has left the loop, or come to something that may take time.
func (r retry) mayPause(p *flow.Path) bool {
	switch {
	case !r.loop.Contains(p.Node), p.Blocks() && !takesNoTime(p.Node), p.Model.Has(models.Decides):
		return true
	case p.Node == r.attempt:
		return false
	case p.Op == flow.Wait:
		return lifetime.Any(p.Arms, lifetime.Awaits)
	case p.Op == flow.Assume && !p.Frame.Own && !r.attempt.Frame.Inside(p.Frame):
		// A throttle lets the first few tries through.
		return lifetime.Any(r.loop.Nodes(), func(n *flow.Node) bool {
			return n.Frame.Inside(p.Frame) && n.Timed() && !takesNoTime(n.Wait)
		})
	case p.Op == flow.Call:
		isUnknown := lifetime.Works(p.Node) && p.Model == (models.Model{})
		return p.CalleeHas(sketch.Active) || isUnknown && !lifetime.ComputesDelay(p.Node)
	}
	return false
}

// takesNoTime reports whether a wait is for a delay that starts at zero and is only ever multiplied.
func takesNoTime(wait *flow.Node) bool {
	return lifetime.Pauses(wait) && lifetime.Any(wait.Arms, func(arm *flow.Node) bool {
		d := lifetime.Duration(arm)
		return d != nil && staysZero(d, nil)
	})
}

// staysZero reports whether v is zero, given that the values it is being worked out for are.
func staysZero(v *flow.Value, assumed []*flow.Value) bool {
	const maxTerms = 6
	isZero := func(arg *flow.Value) bool { return staysZero(arg, append(assumed, v)) }
	switch {
	case v.Kind == flow.Zero || slices.Contains(assumed, v):
		return true
	case len(assumed) > maxTerms:
		return false
	case v.Kind == flow.Choice:
		return !slices.ContainsFunc(v.Args, func(arg *flow.Value) bool { return !isZero(arg) })
	}
	return v.Kind == flow.Arith && (v.Int == int64(token.MUL) || v.Int == sketch.Min) && slices.ContainsFunc(v.Args, isZero)
}

// endsOnSuccess reports whether the loop is left, or pauses, when the attempt works.
func (r retry) endsOnSuccess() bool {
	leavesOrPauses := func(p *flow.Path) bool { return !r.loop.Contains(p.Node) || lifetime.Pauses(p.Node) }
	repeats := func(p *flow.Path) bool { return p.Op == flow.Again && p.Loop == r.loop }
	return r.success().Search(leavesOrPauses, repeats) != nil || r.success().Reach(r.attempt, nil) == nil
}

func (r retry) success() *flow.Path {
	if r.attempt.Op == flow.Wait {
		return flow.From(r.attempt.Arms[0])
	}
	return flow.From(r.attempt).Granting(lifetime.Failure(r.attempt), flow.No)
}

// receives reports whether the attempt gives a result, and is made again at once when it works: it must be waiting for input.
func (r retry) receives() bool {
	return len(r.attempt.Results) > 1 && r.success().Reach(r.attempt, r.mayPause) != nil
}

// limitsTries reports whether n is a test that may end the loop after so many tries, or so much time.
func (r retry) limitsTries(n *flow.Node) bool {
	if n.Op != flow.Assume {
		return false
	}
	isOutcome := func(v *flow.Value) bool { return v.Class == sketch.Error || v.Kind == flow.Result }
	isTally := func(v *flow.Value) bool {
		isSum := v.Kind == flow.Arith && v.Int == int64(token.ADD)
		return v.Counts() || isSum && v.Args[0].Kind == flow.Choice && r.loop.Renews(v.Args[0])
	}
	return lifetime.ReadsState(n) && !n.Obj.DependsOn(isOutcome) || n.Obj.DependsOn(lifetime.ReadsClock) || n.Obj.DependsOn(isTally)
}
