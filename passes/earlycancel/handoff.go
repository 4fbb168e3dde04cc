package earlycancel

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// handOff is work that the function starts or queues, never waits for, and cancels straight away.
var handOff = judge.Form{
	Name: "handoff",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		if len(f.All(flow.Cancel)) == 0 {
			return
		}
		for _, work := range unawaitedWork(f) {
			for _, cut := range work.cuts() {
				work.suspect(f, cut)
			}
		}
	},
}

// cuts returns the paths on which the work's context is cancelled with nothing else done since the hand-off.
func (w handedWork) cuts() []*flow.Path {
	cancels := func(p *flow.Path) bool {
		c := cutoff{p.Node, w.ctx}
		if p.Op != flow.Cancel || !slices.Contains(lifetime.Cancelled(p.Node), w.ctx) {
			return false
		}
		// A callee that cancels by a plain call has been asked to stop the work.
		return c.isCertain() && c.isOwn() && (p.Frame.Own || p.Deferred != nil)
	}
	return lifetime.Every(flow.From(w.start), cancels, func(p *flow.Path) bool {
		givesUp := p.AssumesFailure() || p.Op == flow.Default
		return givesUp || p.Node == w.next || w.isSideLineOf(p.Node)
	})
}

// isSideLineOf reports whether n is other work, beside which the task may be of use only while that lasts.
func (w handedWork) isSideLineOf(n *flow.Node) bool {
	switch {
	case !lifetime.Works(n):
		return false
	case slices.ContainsFunc(n.Args, func(v *flow.Value) bool { return v.Class == sketch.Response }):
		return false // it only answers the request
	case n.Model.Fails == models.Killed && lifetime.Limit(w.ctx) == nil:
		return true // a context that only its cancel can end is there to stop the task once the command has run
	}
	// A context that was cut loose is meant to last.
	return !lifetime.Detached(w.ctx) || lifetime.MayWatch(n, w.ctx)
}

func (w handedWork) suspect(f *judge.Function, cut *flow.Path) {
	onward := cut.Search(func(p *flow.Path) bool { return lifetime.IsExit(p) || p.Op == flow.Derive }, fails)
	if onward == nil {
		return // a failure is the reason to stop the work
	}
	when := ""
	if cut.Deferred != nil {
		when = " as the function returns"
	}
	found := cutoff{cut.Node, w.ctx}.suspect(f, "%s is cancelled%s, while work that was only just handed off still needs it", when).
		Step(w.start, "the work is handed off here").Step(cut.Node, "its context is cancelled without waiting").Step(w.need, "so this fails").
		Advise("wait for the work before cancelling, or let it make and cancel a context of its own").Along(onward)
	if lifetime.IsExit(onward) {
		found.Needs(f.GoesOn(onward))
	}
	if w.need.Op == flow.Call {
		found.Needs(f.Heeds(w.need))
	}
	if w.need.Loop != nil {
		found.About(f.LoopPos(w.need.Loop))
	}
}
