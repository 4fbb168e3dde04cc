package judge

import (
	"cmp"
	"fmt"
	"go/token"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/link"
)

// An Answer is yes, no or unknown, with the reason.
type Answer struct {
	truth flow.Truth
	why   string // a sentence

	// Where the evidence for a yes lies, and what an error's path says there.
	at       token.Pos
	evidence string
	shown    []TracedStep // the same, for an answer from the link

	// What the whole program could settle, and whether something is unknown besides.
	open  []report.Question
	blind bool
}

func yes(format string, args ...any) Answer {
	return Answer{truth: flow.Yes, why: fmt.Sprintf(format, args...)}
}

func no(format string, args ...any) Answer {
	return Answer{truth: flow.No, why: fmt.Sprintf(format, args...)}
}

func unknown(format string, args ...any) Answer {
	return Answer{truth: flow.Maybe, blind: true, why: fmt.Sprintf(format, args...)}
}

func (a Answer) shownAt(pos token.Pos, evidence string) Answer {
	a.at, a.evidence = pos, evidence
	return a
}

func (a Answer) shownIn(at link.Place, evidence string) Answer {
	a.shown = []TracedStep{{at, evidence}}
	return a
}

// asking leaves the answer to the whole program. It is blind if that cannot settle all that is unknown.
func (a Answer) asking(blind bool, questions ...report.Question) Answer {
	a.open, a.blind = questions, blind
	return a
}

// Either is a need that any one of several answers meets.
func Either(answers ...Answer) Answer {
	best := slices.MaxFunc(answers, func(a, b Answer) int { return cmp.Compare(a.truth, b.truth) })
	if best.truth == flow.Yes {
		return best
	}
	best.open, best.blind = nil, false
	for _, a := range answers {
		best.open, best.blind = append(best.open, a.open...), best.blind || a.blind
	}
	return best
}
