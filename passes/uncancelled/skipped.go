package uncancelled

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// skipped is a return on a path that neither calls the cancel function nor hands it on.
// Giving it to a function that does not call it on every path does not count.
var skipped = judge.Form{
	Name: "skipped",
	Harm: judge.Leak,
	Find: func(f *judge.Function) { suspectReturns(f, false) },
}

const skippedMessage = "%s is not cancelled on this path, so it %s"

// suspectReturns reports the returns that lose a context: those that leave an owner unclosed, or the others.
func suspectReturns(f *judge.Function, ofUnclosed bool) {
	for _, d := range derivations(f) {
		for i, lost := range d.losses().returns {
			witness := lost.whole
			if i >= many {
				witness = nil
			}
			if d.leavesUnclosed(witness) != ofUnclosed {
				continue
			}
			c := d.suspect(lost.at.Pos(), witness, skippedMessage, d.name(), d.lingers()).Concerning(d.receiver()).
				StepAt(d.Site(), "%s is made here", d.shortName()).
				Step(lastBranch(lost.at), "this way leads past every call of its cancel function").
				Step(lost.at.Node, "the function returns with it still live").
				Advise("%s", d.remedy().advice).Fix(deferFix, d.remedy().edits)
			c.Needs(d.recurs(lost))
			if witness == nil {
				c.Unweighed()
			} else if last := lifetime.Outcome(witness); last != lost.at.Node {
				c.Step(last, "and nothing has cancelled it by here")
			}
			if d.vetLoss().isAt(lost.at.Pos()) {
				c.VetReports()
			}
		}
	}
}

// recurs asks how often the return is taken. Out of a loop, it loses only the context of the last pass.
func (d *derivation) recurs(lost loss) judge.Answer {
	startsWork := func(n *flow.Node) bool { return lifetime.StartsWorkUnder(n, d.Obj) }
	if lifetime.LeavesFailing(lost.whole) && !lost.whole.Passes(startsWork) {
		return d.f.FailsAgain(lost.at.Node)
	}
	return d.f.Repeats(lost.at.Node)
}
