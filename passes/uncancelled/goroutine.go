package uncancelled

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// goroutine is a return by which the only goroutine that has the cancel function leaves before it has deferred it.
var goroutine = judge.Form{
	Name: "goroutine",
	Harm: judge.Leak,
	Find: func(f *judge.Function) {
		for _, d := range derivations(f) {
			deferral := d.soleDeferral()
			if deferral == nil {
				continue
			}
			settles := func(p *flow.Path) bool { return p.Node == deferral || d.settles(p) || p.AssumesNil(d.cancel) }
			for _, lost := range lifetime.Every(flow.From(deferral.Task.Entry), lifetime.At((*flow.Node).Ends), settles) {
				d.suspect(lost.Pos(), lost, skippedMessage, d.name(), d.lingers()).Concerning(d.receiver()).
					StepAt(d.Site(), "%s is made here", d.shortName()).
					Step(lost.Node, "its goroutine can return here").
					Step(deferral, "before it gets to this").
					Advise("move the defer of the cancel function to the top of the goroutine")
			}
		}
	},
}

// soleDeferral returns the defer, in a goroutine that the function starts, that is the only use of the cancel function; or nil.
func (d *derivation) soleDeferral() *flow.Node {
	uses := lifetime.Filter(d.f.Carrying(d.cancel), func(n *flow.Node) bool { return n.Op == flow.Defer || lifetime.Releases(n) })
	if !d.Frame.Own || len(uses) != 1 || uses[0].Op != flow.Defer {
		return nil
	}
	task := uses[0].Task
	callsLater := func(n *flow.Node) bool { return n.Task != task && task.Origin.Precedes(n) }
	if task.Mode != flow.Goroutine || task.Parent() != d.Task || lifetime.Any(d.f.On(d.cancel), callsLater) {
		return nil
	}
	return uses[0]
}
