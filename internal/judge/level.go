package judge

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/finding/report"
)

// A ruling is a level in the making. Each reason can only lower it.
type ruling struct {
	level   report.Level
	reasons []reason
}

type reason struct {
	allows report.Level
	text   string
}

func (r *ruling) allow(level report.Level, text string) {
	r.level = min(r.level, level)
	if next := (reason{level, text}); !slices.Contains(r.reasons, next) {
		r.reasons = append(r.reasons, next)
	}
}

// because returns the reasons, with those that set the level first.
func (r *ruling) because() (sentences []string) {
	slices.SortStableFunc(r.reasons, func(a, b reason) int { return cmp.Compare(a.allows, b.allows) })
	for _, reason := range r.reasons {
		sentences = append(sentences, reason.text)
	}
	return sentences
}

var levelOfNeed = map[flow.Truth]report.Level{flow.Yes: report.Error, flow.Maybe: report.Warning, flow.No: report.Note}

// sentence turns a candidate into a finding.
func (c *Candidate) sentence(rule string, form Form) report.Finding {
	found := c.finding
	found.Rule, found.Form = rule, rule+"/"+form.Name

	r := ruling{level: report.Error}
	r.weighHarm(form.Harm)
	for _, need := range c.needs {
		r.allow(levelOfNeed[need.truth], need.why)
	}
	r.weighUse(c.in.isProduction(), form)
	for _, doubt := range c.doubts {
		r.weighDoubt(doubt)
	}
	for _, intent := range c.intents {
		r.allow(report.Note, intent.why)
	}
	r.weighRecord(found.Form)
	found.Level, found.Because = r.level, r.because()

	if found.Level == report.Note && c.vetReports && !c.isSilencedForVet() {
		found.Level = report.Warning
		found.Because = slices.Insert(found.Because, 0, "Stock go vet reports it, so it is at least a warning.")
	}
	if found.Level == report.Error {
		found.Steps = c.withEvidence()
	}
	return found
}

func (r *ruling) weighHarm(harm Harm) {
	if harm.isSerious() {
		r.allow(report.Error, fmt.Sprintf("The harm is %s.", harm))
		return
	}
	r.allow(report.Warning, fmt.Sprintf("The harm is no more than %s.", harm))
}

func (r *ruling) weighUse(production Answer, form Form) {
	switch {
	case production.truth == flow.Yes:
	case form.BreaksTests:
		r.allow(report.Warning, production.why)
	default:
		r.allow(levelOfNeed[production.truth], production.why)
	}
}

func (r *ruling) weighRecord(form string) {
	switch earned := Earned(form); {
	case earned >= r.level:
	case earned == report.Note:
		r.allow(earned, "Findings of this form are seldom worth fixing.")
	default:
		r.allow(earned, "This form has yet to earn the level of an error.")
	}
}

// withEvidence returns the steps, led by the places that show that the harm happens.
func (c *Candidate) withEvidence() (steps []report.Step) {
	for _, need := range c.needs {
		step := c.in.step(need.at, need.evidence)
		samePlace := func(other report.Step) bool { return other.Pos == step.Pos }
		isShown := slices.ContainsFunc(c.finding.Steps, samePlace) || slices.ContainsFunc(steps, samePlace)
		if need.at.IsValid() && !isShown {
			steps = append(steps, step)
		}
	}
	return append(steps, c.finding.Steps...)
}
