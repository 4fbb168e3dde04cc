package wrongbudget

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// fallback is a plain number that a getter of settings takes as its default duration, and gives back as a limit.
var fallback = judge.Form{
	Name:     "fallback",
	Harm:     judge.WrongResult,
	StartsAt: func(n *link.Node) bool { return plainDefault(durationOf(n)) > 0 },
	Trace: func(t *judge.Trace) {
		call := durationOf(t.Site)
		i := plainDefault(call)
		if slices.ContainsFunc(call.Targets, func(getter *link.Func) bool { return !getter.PassesBack(i) }) {
			return // it supplies the unit itself
		}
		length := t.Values(call.Arg(i))[0]
		t.Suspect("the default of this duration has no unit, so it is %v", length.Duration()).
			Step(call.Arg(i).Place(), "%s takes this as nanoseconds", call.Callee()).Step(t.Site.Place(), "so the time is up at once").
			Advise(adviseUnit)
	},
}

// plainDefault returns the index of a call's last argument, if that is its only number and a time.Duration with no unit; or else 0.
// What comes before it says which setting to get.
func plainDefault(call *link.Node) int {
	if call == nil || call.Op != outline.Call || models.InStandardLibrary(models.PackageOf(call.Name)) {
		return 0
	}
	i := slices.IndexFunc(call.Args, func(arg *link.Node) bool { return arg != nil && arg.Class == outline.Amount })
	if i < 0 || i != len(call.Args)-1 {
		return 0
	}
	// Of the numbers with no unit, only durations have a place.
	number := call.Args[i]
	if number.Op != outline.Number || number.Place().Line == 0 || number.Has(outline.HasUnit) || number.Int >= deliberateNanoseconds {
		return 0
	}
	return i
}
