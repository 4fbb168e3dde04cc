package freshbudget

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// skipped is a total timeout that starts again at each message which the loop drops while it waits for another.
var skipped = judge.Form{
	Name: "skipped",
	Harm: judge.BrokenLimit,
	Find: func(f *judge.Function) {
		for _, r := range rearmings(f) {
			if r.expiry.Loop.Counted || isEventLoop(r.expiry) {
				continue
			}
			for _, arm := range r.expiry.Wait.Arms {
				if arm.Op != flow.Recv || !lifetime.Awaits(arm) {
					continue
				}
				if again := r.restart(arm, isProgress); again != nil && skipsUntilMatch(arm, again) {
					r.suspect(f, arm, again, "every message that is skipped")
				}
			}
		}
	},
}

// isProgress reports whether n puts a message to use, after which an idle timeout rightly starts again.
func isProgress(n *flow.Node) bool {
	switch n.Op {
	case flow.Count:
		return false
	case flow.Put:
		return true
	case flow.Store:
		return lifetime.Acts(n) || !n.Private()
	}
	return lifetime.Acts(n) && !asksCallersPredicate(n)
}

func asksCallersPredicate(n *flow.Node) bool {
	isCallers := n.Op == flow.Call && n.Obj != nil && n.Obj.Kind == flow.Param
	return isCallers && len(n.Results) == 1 && n.Results[0].Class == sketch.Bool
}

// isEventLoop reports whether a wait is for several kinds of message, in a function that cannot fail: its timer is then one more event.
func isEventLoop(expiry *flow.Node) bool {
	frame := expiry.Frame.Owner()
	isMessage := func(arm *flow.Node) bool { return lifetime.Awaits(arm) && arm.Flags&sketch.Unused == 0 }
	return len(lifetime.Filter(expiry.Wait.Arms, isMessage)) > 1 && !lifetime.ReturnsError(frame) && !frame.Returns(sketch.Bool)
}

// skipsUntilMatch reports whether a loop drops the messages of an arm until one of them makes it leave.
func skipsUntilMatch(arm *flow.Node, again *flow.Path) bool {
	if again.Passes(func(n *flow.Node) bool { return n.Op == flow.Again && n.Accumulates() }) {
		return false
	}
	examines := func(n *flow.Node) bool {
		return n.Op == flow.Assume && n.Obj.Kind != flow.Found && n.Obj.Class != sketch.Error && n.Obj.DependsOn(arm.Val.MayBe)
	}
	return again.Passes(examines) && lifetime.Any(arm.Loop.Nodes(), func(n *flow.Node) bool {
		return examines(n) && flow.From(lifetime.Sibling(n)).Search(lifetime.At(lifetime.Is(flow.Again)), nil) == nil
	})
}
