package hotretry

import (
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
			if again == nil {
				continue
			}
			f.Suspect(r.attempt.Site(), "when %s fails it is called again at once, so the loop spins for as long as file descriptors are short", f.Callee(r.attempt.Site())).
				Step(r.attempt, "this can fail without waiting").Step(failureBranch(again), "and the loop repeats it with no pause").
				Advise("pause after a failure, longer each time, and leave the loop once the listener is closed").
				CausedAt(f.LoopPos(r.loop)).Along(again)
		}
	},
}

// slowsAccepting reports whether a path pauses, counts its failures, or has found that the listener waited out its deadline.
func (r retry) slowsAccepting(p *flow.Path) bool {
	switch {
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
