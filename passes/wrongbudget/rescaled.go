package wrongbudget

import (
	"go/token"
	"slices"
	"time"

	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// rescaled is a time.Duration that a library takes from its users, and multiplies by a unit.
var rescaled = judge.Form{
	Name:     "rescaled",
	Harm:     judge.WrongResult,
	StartsAt: func(n *link.Node) bool { return scaledIn(durationOf(n)) != nil },
	Trace: func(t *judge.Trace) {
		asker := t.AskedDuration(scaledIn(durationOf(t.Site)))
		if asker == nil {
			return
		}
		t.Suspect("this multiplies a caller's time.Duration by a unit again, so the limit is far too long").
			Step(asker.Place(), "this takes a duration, which has a unit already").Step(t.Site.Place(), "so the time is never up").
			Advise("drop the unit here, or take a plain number")
	},
}

// scaledIn returns what a product multiplies by a unit of time, or nil.
func scaledIn(product *link.Node) *link.Node {
	if product == nil || product.Op != outline.Arith || product.Int != int64(token.MUL) || len(product.Args) != 2 {
		return nil
	}
	i := slices.IndexFunc(product.Args, func(factor *link.Node) bool {
		return factor.Op == outline.Number && factor.Has(outline.HasUnit) && factor.Int >= int64(time.Millisecond)
	})
	if i < 0 {
		return nil
	}
	return product.Args[1-i]
}
