package judge

import (
	"cmp"
	"fmt"
	"go/token"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
)

// An Answer is yes, no or unknown, with the reason.
type Answer struct {
	truth flow.Truth
	why   string // a sentence

	// Where the evidence for a yes lies, and what an error's path says there.
	at       token.Pos
	evidence string
}

func yes(format string, args ...any) Answer {
	return Answer{truth: flow.Yes, why: fmt.Sprintf(format, args...)}
}

func no(format string, args ...any) Answer {
	return Answer{truth: flow.No, why: fmt.Sprintf(format, args...)}
}

func unknown(format string, args ...any) Answer {
	return Answer{truth: flow.Maybe, why: fmt.Sprintf(format, args...)}
}

func (a Answer) shownAt(pos token.Pos, evidence string) Answer {
	a.at, a.evidence = pos, evidence
	return a
}

// Either is a need that any one of several answers meets.
func Either(answers ...Answer) Answer {
	return slices.MaxFunc(answers, func(a, b Answer) int { return cmp.Compare(a.truth, b.truth) })
}
