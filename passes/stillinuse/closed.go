package stillinuse

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/judge"
)

// closed is a channel that the waiter closes while the work can still send on it.
var closed = judge.Form{
	Name:        "closed",
	Harm:        judge.Race,
	BreaksTests: true,
	Find: func(f *judge.Function) {
		for _, c := range conflicts(f, closedAt, sendsOn) {
			c.suspect(f, closedEarly, f.Subject(c.reuse.Node, "the channel")).
				Advise("leave the channel open and give it a buffer, or let the sender close it")
		}
	},
}

const closedEarly = "%s is closed while the work can still send on it, which panics"

func closedAt(p *flow.Path) []*flow.Value {
	if p.Op != flow.Close {
		return nil
	}
	return []*flow.Value{p.Obj}
}

func sendsOn(n *flow.Node, ch *flow.Value) bool { return n.Op == flow.Send && n.Obj.MayBe(ch) }
