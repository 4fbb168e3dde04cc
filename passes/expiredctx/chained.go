package expiredctx

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// chained is a loop that derives each pass's context from the one that the pass before has cancelled.
var chained = judge.Form{
	Name: "chained",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		for _, derive := range f.All(flow.Derive) {
			ctx, parent := derive.Obj, derive.Obj.Args[0]
			if derive.Loop == nil || !derive.Frame.Own || parent.Kind != flow.Choice {
				continue
			}
			again := flow.From(derive).Reach(derive, nil)
			if again == nil || again.Before.Value(parent) != ctx {
				continue // the next pass has another parent
			}
			cancel := again.Last(func(p *flow.Path) bool { return p.Op == flow.Cancel && p.Obj == derive.Results[1] })
			use := lifetime.First(derive.Loop.Nodes(), func(n *flow.Node) bool { return lifetime.StartsWork(n) && lifetime.Watches(n, ctx) })
			if cancel == nil || use == nil {
				continue
			}
			f.Suspect(derive.Pos(), "each pass derives %s from the one that the pass before has cancelled, so only the first can work", f.ContextName(ctx)).
				Step(cancel.Node, "the first pass cancels it here").Step(derive, "the second derives from it").Step(use, "so this gives up at once").
				Advise("give each pass's context a variable of its own").
				Along(again).Needs(f.Heeds(use))
		}
	},
}
