package wrongbudget

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// unit is a duration with no unit, which counts nanoseconds, or with two.
var unit = judge.Form{
	Name:     "unit",
	Harm:     judge.WrongResult,
	StartsAt: func(n *link.Node) bool { return durationOf(n) != nil },
	Trace: func(t *judge.Trace) {
		// Zero turns a limit off, and what a user sets is their choice, so the other values decide.
		lengths := slices.DeleteFunc(slices.Clone(t.Values(durationOf(t.Site))), func(a link.Atom) bool { return a.Kind != link.Number || a.N <= 1 })
		if len(lengths) == 0 {
			return
		}
		switch first := lengths[0]; {
		case !slices.ContainsFunc(lengths, hasSomeUnit) && !link.HasUnknown(t.Values(durationOf(t.Site))):
			t.Suspect("this duration has no unit, so it is %v", first.Duration()).
				Step(first.Node.Place(), "a plain number counts nanoseconds").Step(t.Site.Place(), "so the time is up at once").
				Advise(adviseUnit)
		case !slices.ContainsFunc(lengths, hasAtMostOneUnit):
			t.Suspect("this duration is multiplied by a unit twice, so it is %s", inWords(first.Duration())).
				Step(first.Node.Place(), "this has a unit already").Step(t.Site.Place(), "so the time is never up").
				Advise("drop one of the units")
		}
	},
}

const adviseUnit = "multiply it by a unit, such as time.Millisecond or time.Second"

// A plain number this large is written in nanoseconds on purpose, as in 1e6.
const deliberateNanoseconds = 1_000_000

func hasSomeUnit(length link.Atom) bool { return length.Units > 0 || length.N >= deliberateNanoseconds }

// hasAtMostOneUnit goes by the size too, since time.Nanosecond, as a factor, does no harm.
func hasAtMostOneUnit(length link.Atom) bool {
	return length.Units < 2 || length.Duration() < time.Hour
}

func inWords(d time.Duration) string {
	const day, year = 24 * time.Hour, 365 * 24 * time.Hour
	switch {
	case d == math.MaxInt64:
		return "too large to hold"
	case d >= 2*year:
		return fmt.Sprintf("%d years", d/year)
	case d >= 2*day:
		return fmt.Sprintf("%d days", d/day)
	}
	return d.String()
}

// durationOf returns the time limit that a node sets, or nil. A short sleep is a way to yield, and no limit.
func durationOf(n *link.Node) *link.Node {
	var length *link.Node
	switch {
	case isTimeout(n):
		length = n.Arg(1)
	case n.IsCall(models.After, models.NewTimer, models.AfterFunc):
		length = n.Arg(0)
	case n.Op == outline.Store && n.Base != nil && strings.HasSuffix(n.Name, "Timeout"):
		length = n.Arg(0)
	}
	isPlainlyRight := length != nil && length.Op == outline.Number && length.Has(outline.HasUnit)
	if isPlainlyRight {
		return nil
	}
	return length
}

func isTimeout(n *link.Node) bool {
	return n.IsCall(models.Derive) && n.Model.Has(models.Timed) && !n.Model.Has(models.Absolute)
}
