package uninterruptible

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
)

// read is a read or a TLS handshake on a connection that the function has dialled, and that has no deadline.
var read = judge.Form{
	Name: "read",
	Harm: judge.Hang,
	Find: func(f *judge.Function) {
		if lifetime.Any(f.All(flow.Call), lifetime.Has(models.Limits)) {
			return
		}
		for _, dial := range lifetime.Filter(f.All(flow.Call), dials) {
			uses := f.Carrying(dial.Results[0])
			if lifetime.Any(uses, maySetDeadline) {
				continue
			}
			for _, n := range lifetime.Filter(uses, lifetime.Has(models.Reads)) {
				if ctx := owedContext(f, n); ctx != nil && !isInterrupted(f, ctx) {
					c := blindCall{n, n, ctx}
					c.offerFix(f, c.suspect(f, stalls, adviseRead(n)).Needs(f.TakesLong(n), f.CanEnd(ctx, judge.AtAll), f.WorksUnder(ctx)))
				}
			}
		}
	},
}

func dials(n *flow.Node) bool { return n.Model.Has(models.Opens) && n.Model.Has(models.Remote) }

func maySetDeadline(n *flow.Node) bool {
	return lifetime.Unseen(n) && n.Model == (models.Model{}) && !lifetime.Reports(n)
}

func adviseRead(n *flow.Node) string {
	if n.Model.Twin != "" {
		return adviseTwin(n)
	}
	return "set a deadline on the connection, or close it when the context ends"
}
