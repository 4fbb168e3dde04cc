package uncancelled

import (
	"strings"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// nevercalled is a cancel function that is kept, and that nothing in the package calls, unless to put another in its place.
var nevercalled = judge.Form{
	Name: "nevercalled",
	Harm: judge.Leak,
	Find: func(f *judge.Function) {
		for _, k := range unsettled(f) {
			if k.isNeverCalled() && !k.isRestart() && !k.hasConstructor() {
				k.suspectNeverCalled()
			}
		}
	},
}

func (k *keeping) suspectNeverCalled() {
	but := ""
	if len(k.calls) > 0 {
		but = " except to replace it"
	}
	declared := k.f.Package.Object(strings.TrimSuffix(k.store.Home(), "[]")).Pos()
	c := k.suspect(k.store.Site(), nil, "nothing calls the cancel function kept in %s%s, so its context %s", k.place, but, k.lingers()).
		StepAt(k.Site(), "the context is made here").Step(k.store, "its cancel function is kept here").
		Advise("call it where its owner is closed or finishes").About(declared)
	if work := k.work(); work != nil {
		c.Step(work.Origin, "this goroutine is never told to stop")
	}
}

func (k *keeping) isNeverCalled() bool {
	switch {
	case !k.isOwn(), k.blindRegistration() != nil:
		return false // that is for the callee, or for reregistered, to say
	case len(k.calls) == 0:
		return true
	}
	return k.work() != nil && !lifetime.CanEnd(k.parent()) && !lifetime.Any(k.calls, k.endsForGood)
}

func (k *keeping) isRestart() bool { return len(k.calls) > 0 && !k.store.Obj.Local() }

// hasConstructor reports whether another function, which makes the owner, is the place to report it.
func (k *keeping) hasConstructor() bool {
	constructs := func(n *flow.Node) bool { return n.Op == flow.Store && n.Obj.Local() && n.Val.Kind == flow.CancelFunc }
	events, _ := k.f.Package.Events(k.store.Home())
	return !k.store.Obj.Local() && lifetime.Any(events, constructs)
}

// endsForGood reports whether a call of the cancel function can return without putting a new one in its place.
func (k *keeping) endsForGood(call *flow.Node) bool {
	replaces := func(p *flow.Path) bool { return p.Home() == k.store.Home() && p.Val.Kind == flow.CancelFunc }
	return call.Task.Exit == nil || flow.From(call).Search(lifetime.IsExit, replaces) != nil
}
