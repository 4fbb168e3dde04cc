// Package report holds what a rule has to say, and turns it into diagnostics.
package report

import (
	"go/token"

	"golang.org/x/tools/go/analysis"
)

// A Finding is one defect, with the path that leads to its harm.
type Finding struct {
	Rule     string
	Pos, End token.Pos
	Message  string // what goes wrong, in the user's own names
	Steps    []Step // in the order in which they happen
	Advice   string // what to do about it
	Fix      *analysis.SuggestedFix

	Form    string // the way in which the rule's defect is written here
	Level   Level
	Because []string // the judge's reasons for the level, as sentences

	Hearing *Hearing // if the whole program may change the finding

	// Cause is where the defect starts, if it can show at several sites.
	// A rule's findings with the same Cause are the sites of one defect.
	Cause token.Pos

	// Concerns, if it is set, tells apart the defects that one rule finds at the same place.
	Concerns token.Pos

	// Defect holds the positions that identify the defect, besides Pos.
	// Findings of different rules that share one describe the same defect.
	Defect []token.Pos
}

// A Step is one place on the way to the harm.
type Step struct {
	Pos, End token.Pos
	Text     string
}
