package uncancelled

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/syntax"
)

// rewrapped is a context that grows without end, because each pass of a loop wraps that of the pass before.
var rewrapped = judge.Form{
	Name: "rewrapped",
	Harm: judge.Leak,
	Find: func(f *judge.Function) {
		for _, wrap := range slices.Concat(f.All(flow.Derive), f.All(flow.Call)) {
			if wrap.Loop == nil || !wrapsContext(wrap) || lifetime.HasEnd(wrap.Loop) {
				continue
			}
			if wrap.Op == flow.Derive && lifetime.Any(wrap.Loop.Nodes(), func(n *flow.Node) bool { return lifetime.Cancels(n, wrap.Obj) }) {
				continue // the next pass starts with an ended context, which is another defect
			}
			carrier := f.Source.FeedsBack(wrap.Site())
			if carrier == nil || flow.From(wrap).Reach(wrap, nil) == nil {
				continue
			}
			name := syntax.Text(carrier)
			f.Suspect(wrap.Site(), "each pass wraps the %s of the pass before, so the chain of contexts grows without end", name).
				StepAt(f.LoopPos(wrap.Loop), "this loop has no bound on its passes").StepAt(wrap.Site(), "%s gets one more layer", name).
				Advise("give each pass a variable of its own, made from the context that the loop started with").
				About(wrap.Site()).Needs(f.Lasts(wrap.Loop))
		}
	},
}

func wrapsContext(n *flow.Node) bool {
	isRelated := func(v *flow.Value) bool { return v.Kind == flow.Related }
	return n.Op == flow.Derive || n.Model.Effect == models.Annotate || slices.ContainsFunc(n.Results, isRelated)
}
