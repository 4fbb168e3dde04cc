package judge

import (
	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/manual"
)

// A Rule is one kind of defect, with the ways in which it is written.
type Rule struct {
	manual.Page
	Forms []Form
}

// A Form is one way in which a rule's defect is written.
type Form struct {
	Name string
	Harm Harm

	// BreaksTests is set if the harm is one that a test suffers too: it gives a
	// wrong verdict, or upsets the tests that run after it.
	BreaksTests bool

	// Find calls [Function.Suspect] for every site of the defect.
	Find func(*Function)

	// A form whose path runs through the program has these in place of Find. StartsAt picks, by what
	// its own package says, each place where the defect could be; Trace calls [Trace.Suspect] if it is.
	StartsAt func(*link.Node) bool
	Trace    func(*Trace)

	// Sweep, in place of Find, reads the source of the whole package, after the other forms have searched every graph.
	Sweep func(*Sweep)
}

func (r *Rule) nameOf(form Form) string { return r.Name + "/" + form.Name }

// Try returns the rule's findings in a function, form by form.
func (r *Rule) Try(f *Function) (findings []report.Finding) {
	for _, form := range r.Forms {
		if form.Find == nil {
			continue
		}
		f.candidates = f.candidates[:0]
		form.Find(f)
		for _, c := range f.candidates {
			findings = append(findings, c.sentence(r, form))
		}
	}
	return findings
}

// A Harm is what a defect does when it strikes.
type Harm uint8

// The harms. Those before SlowShutdown are serious.
const (
	Hang Harm = iota + 1
	Leak      // without bound
	WrongResult
	Race // or crash
	BrokenLimit
	SlowShutdown
	Waste // that is bounded
)

func (h Harm) isSerious() bool { return h < SlowShutdown }

func (h Harm) String() string {
	return [...]string{
		Hang:         "a hang",
		Leak:         "a leak",
		WrongResult:  "a wrong result",
		Race:         "a crash or a race",
		BrokenLimit:  "a broken limit",
		SlowShutdown: "a late stop",
		Waste:        "bounded waste",
	}[h]
}
