package hotretry

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
)

// accept is a listener that is asked again at once after a failure. With no file descriptor to spare, it fails without waiting.
var accept = judge.Form{
	Name: "accept",
	Harm: judge.Hang,
	Find: func(f *judge.Function) {
		for r := range candidates(f) {
			if r.attempt.Op != flow.Call || !r.attempt.Model.Accepts() || !r.attempt.Frame.Own || r.loop.Renews(r.attempt.Args[0]) {
				continue
			}
			again := r.failure().Reach(r.attempt, r.slowsAccepting)
			if again == nil || r.pausesOnSomeFailure() {
				continue
			}
			f.Suspect(r.attempt.Site(), "when %s fails it is called again at once, so the loop spins for as long as file descriptors are short", f.Callee(r.attempt.Site())).
				Step(r.attempt, "this can fail without waiting").Step(failureBranch(again), "and the loop repeats it with no pause").
				Advise("pause after a failure, longer each time, and leave the loop once the listener is closed").
				CausedAt(f.LoopPos(r.loop)).Along(again)
		}
	},
}

// pausesOnSomeFailure reports whether the loop picks out failures to pause after. A shortage is the reason to do so.
func (r retry) pausesOnSomeFailure() bool {
	pauses := func(p *flow.Path) bool {
		return r.loop.Contains(p.Node) && lifetime.Pauses(p.Node) && !takesNoTime(p.Node) && p.Passes(r.sortsError)
	}
	endsPass := func(p *flow.Path) bool { return p.Node == r.attempt || !r.loop.Contains(p.Node) }
	return r.failure().Search(pauses, endsPass) != nil
}

// sortsError reports whether n tests what kind of error the attempt gave.
func (r retry) sortsError(n *flow.Node) bool {
	err := lifetime.Failure(r.attempt)
	return n.Op == flow.Assume && err != nil && !n.Obj.MayBe(err) && n.Obj.DependsOn(err.MayBe)
}

// slowsAccepting reports whether a path pauses, counts its failures, crashes, or has found that the failure is no shortage.
func (r retry) slowsAccepting(p *flow.Path) bool {
	switch {
	case r.usesConnection(p.Node):
		return true // it is nil
	case r.sortsError(p.Node) && findsOtherError(p.Node):
		return true
	case p.Op == flow.Wait && !p.Blocks():
		return !r.loop.Contains(p.Node) // a look for the signal to stop
	case p.Op != flow.Assume:
		return r.mayPause(p)
	case p.Holds && p.Obj.DependsOn(tellsTimeout):
		return true
	}
	return r.mayPause(p) || !lifetime.ReadsState(p.Node) && r.limitsTries(p.Node)
}

func tellsTimeout(v *flow.Value) bool {
	if v.Kind == flow.Result {
		return models.TellsTimeout(v.Node.Name)
	}
	return v.Sentinel() == models.SocketDeadline
}

// usesConnection reports whether n is a call that is given what the attempt accepted, or starts a goroutine with one.
func (r retry) usesConnection(n *flow.Node) bool {
	isGiven := func(call *flow.Node) bool {
		return call.Op == flow.Call && !lifetime.Reports(call) && slices.ContainsFunc(call.Args, r.attempt.Results[0].MayBe)
	}
	return isGiven(n) || n.Op == flow.Spawn && lifetime.Any(lifetime.Nodes(n.Started), isGiven)
}

// findsOtherError reports whether a test has found one particular error, which is not known to last.
func findsOtherError(test *flow.Node) bool {
	switch cond := test.Obj; {
	case !test.Holds:
		return false
	case cond.Kind == flow.Result:
		return models.SearchesText(cond.Node.Name)
	case cond.Kind != flow.Compare:
		return false
	}
	if err := test.Obj.Args[1]; err.Kind == flow.Failure && len(err.Args) == 1 {
		errno, ok := err.Args[0].Constant()
		return ok && !models.LacksDescriptors(errno)
	}
	sentinel := matchedSentinel(test)
	return sentinel != "" && sentinel != models.SocketClosed
}
