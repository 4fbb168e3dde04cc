package latewait

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/judge"
)

// blockedSender is a late wait for work that is blocked sending to the waiter. It is a deadlock after a mere request to stop too.
var blockedSender = judge.Form{
	Name: "blockedsender",
	Harm: judge.Hang,
	Find: func(f *judge.Function) {
		for _, a := range aftermaths(f) {
			if !a.givesUp() {
				continue
			}
			if held := a.heldAt(func(n *flow.Node) bool { return isSend(n) && a.blocksWorker(n) }); held != nil {
				a.suspect(reason{"the work may be blocked sending what is no longer received", held.Arms[0], "the work blocks here", "keep receiving while you wait"})
			}
		}
	},
}

func isSend(wait *flow.Node) bool { return len(wait.Arms) > 0 && wait.Arms[0].Op == flow.Send }
