package abandoned

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// losers is a race or quorum whose waiter returns with the answers that it needs, and leaves the other attempts running.
var losers = judge.Form{
	Name: "losers",
	Harm: judge.Waste,
	Find: func(f *judge.Function) {
		for _, arm := range f.All(flow.Recv) {
			if !arm.Frame.Own || arm.Obj.Kind != flow.Channel || arm.Flags&sketch.Unused != 0 {
				continue
			}
			rivals := rivalsFor(arm)
			if len(rivals) == 0 {
				continue
			}
			exit := leavesEarly(arm)
			for _, rival := range rivals {
				d := desertion{Function: f, expiry: arm, work: rival, exit: exit}
				if exit != nil && !d.isShared() && !d.isTold() {
					d.suspectLoser()
				}
			}
		}
	},
}

// rivalsFor returns the goroutines that each send one answer to an arm, if there are several at a time.
func rivalsFor(arm *flow.Node) (rivals []*flow.Task) {
	several := false
	for _, send := range lifetime.Filter(arm.Obj.Stores(), lifetime.Is(flow.Send)) {
		task := send.Task
		if task.Mode != flow.Goroutine || task.Parent() != arm.Task || send.Loop != nil || slices.Contains(rivals, task) {
			continue
		}
		loop := task.Origin.Loop
		several = several || len(rivals) > 0 && rivals[0].Origin.Precedes(task.Origin) || loop != nil && !loop.Renews(arm.Obj) && !loop.Contains(arm)
		rivals = append(rivals, task)
	}
	if !several {
		return nil
	}
	return rivals
}

// leavesEarly returns the path on which the function returns a result straight after one answer, or nil.
func leavesEarly(arm *flow.Node) *flow.Path {
	frame := arm.Task.Frame()
	givesOnlyError := len(frame.Func.Results) == 0 || len(frame.Func.Results) == 1 && lifetime.ReturnsError(frame) && arm.Loop == nil
	isLater := lifetime.Above(arm, func(n *flow.Node) bool { return n.Op == flow.Recv && n.Obj == arm.Obj }) != nil
	if givesOnlyError || isLater {
		return nil
	}
	return flow.From(arm).Search(lifetime.IsExit, func(p *flow.Path) bool {
		isClosed := p.Op == flow.Assume && p.Obj.Kind == flow.Found && !p.Holds
		return isClosed || runsOut(p.Node, arm) || p.Op == flow.Again || p.Blocks() || p.AssumesFailure() || p.Ends() && lifetime.Failed(p)
	})
}

// runsOut reports whether n leaves the loop round an arm by a count that is tested at the end of each pass.
func runsOut(n, arm *flow.Node) bool {
	if arm.Loop == nil || n.Op != flow.Assume || !n.Obj.DependsOn((*flow.Value).Counts) {
		return false
	}
	exits := arm.Loop.Exits()
	return len(exits) > 0 && n == exits[len(exits)-1] && exits[0].ID > arm.ID
}

func (d desertion) suspectLoser() {
	for n, ctx := range d.listeners() {
		if !lifetime.StartsWork(n) || lifetime.Limit(ctx) != nil {
			continue
		}
		d.Suspect(n.Site(), "the caller returns once it has the answers that it needs, but the other attempts run on under %s", d.ContextName(ctx)).
			Step(d.work.Origin, "several attempts start here").Step(d.expiry, "one answer comes").Step(lifetime.Outcome(d.exit), "and this leaves the rest running").
			Advise("run the attempts under a context that the function cancels as it returns").
			CausedAt(d.work.Origin.Pos()).About(d.work.Origin.Pos()).Along(d.exit).UnlessTracked(d.work).
			Needs(d.Superfluous(d.expiry), d.GoesOn(d.exit), d.Repeats(d.expiry))
	}
}
