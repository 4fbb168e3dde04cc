package uncancelled

import (
	"go/ast"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/syntax"
)

// discarded is a cancel function that is assigned to _.
var discarded = judge.Form{
	Name: "discarded",
	Harm: judge.Leak,
	Find: func(f *judge.Function) {
		for _, d := range derivations(f) {
			losses := d.losses()
			if !losses.discarded {
				continue
			}
			c := d.suspect(d.Site(), losses.witness, discardedMessage, d.name(), d.lingers()).StepAt(d.Site(), "%s is made here", d.shortName())
			if losses.witness == nil {
				c.Unweighed()
			} else {
				c.Step(lifetime.Outcome(losses.witness), "and is still live here")
			}
			c.Advise("%s", d.remedy().advice).Fix(deferFix, d.remedy().edits)
			if d.vetLoss() != nil {
				c.VetReports()
			}
		}
	},
}

const discardedMessage = "the cancel function of %s is discarded, so the context %s"

func (d *derivation) isDiscarded() bool {
	isBlank := func(target ast.Expr) bool { return syntax.IsBlank(target) && d.f.Source.IsFunction(target) }
	isUse := func(n *flow.Node) bool { return n.Frame.Own && n.Op != flow.Return && n.ID > d.ID }
	if lifetime.Any(d.f.On(d.cancel), isUse) || lifetime.Any(d.f.Carrying(d.cancel), isUse) {
		return false // a helper has given it another way too
	}
	return slices.ContainsFunc(d.f.Source.Targets(d.Site()), isBlank)
}
