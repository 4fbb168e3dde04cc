package latewait

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/judge"
)

// deaf is a late wait for work that cannot notice the request to stop: it waits for something else, or loops for ever.
var deaf = judge.Form{
	Name: "deaf",
	Harm: judge.Hang,
	Find: func(f *judge.Function) {
		for _, a := range missedDeadlines(f) {
			held := a.heldAt(func(n *flow.Node) bool { return a.loopsForEver(n) || !isSend(n) && a.blocksWorker(n) })
			if held == nil {
				continue
			}
			if len(held.Arms) > 0 {
				held = held.Arms[0]
			}
			a.suspect(reason{"the work cannot notice that it should stop", held, "the work can stay here", "make the work watch the signal"})
		}
	},
}

// loopsForEver reports whether n starts a loop with no way out, in a worker whose return is awaited.
func (a *aftermath) loopsForEver(n *flow.Node) bool {
	if n.Op != flow.Head || a.wait.Arms[0].Op != flow.Join {
		return false
	}
	return !n.Loop.Counted && len(n.Loop.Exits()) == 0
}
