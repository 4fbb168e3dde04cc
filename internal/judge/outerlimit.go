package judge

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/link"
)

// LacksOuterLimit answers: does some caller wait for this event for as long as it takes?
func (f *Function) LacksOuterLimit(n *flow.Node) Answer {
	return mayLackOuterLimit.asking(false, f.about(report.LacksOuterLimit, n.Task.Frame()))
}

var mayLackOuterLimit = unknown("No caller is seen to limit the wait.")

func programLacksOuterLimit(p *link.Program, f *link.Func) Answer {
	if p.IsAlwaysRaced(f) {
		return no("The program runs it only in a goroutine whose starter gives up at a time limit.")
	}
	return mayLackOuterLimit
}
