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
	level      report.Level
	reasons    []report.Reason
	vetReports bool
}

func (r *ruling) allow(level report.Level, text string) {
	r.add(report.Reason{Allows: level, Text: text})
}

func (r *ruling) add(reason report.Reason) {
	r.level, r.reasons = min(r.level, reason.Allows), append(r.reasons, reason)
}

// decision returns the level and the reasons, with those that set it first.
func (r *ruling) decision() (level report.Level, because []string) {
	if level = r.level; level == report.Note && r.vetReports {
		level, because = report.Warning, []string{"Stock go vet reports it, so it is at least a warning."}
	}
	byLevel := func(a, b report.Reason) int { return cmp.Compare(a.Allows, b.Allows) }
	for _, reason := range slices.SortedStableFunc(slices.Values(r.reasons), byLevel) {
		if reason.Text != "" && !slices.Contains(because, reason.Text) {
			because = append(because, reason.Text)
		}
	}
	return level, because
}

// hearing returns what it takes to decide again with the whole program, or nil if that could change nothing.
func (r *ruling) hearing(pkg string) *report.Hearing {
	if !slices.ContainsFunc(r.reasons, func(reason report.Reason) bool { return len(reason.Open) > 0 }) {
		return nil
	}
	return &report.Hearing{Package: pkg, Reasons: r.reasons, VetReports: r.vetReports}
}

var levelOfNeed = map[flow.Truth]report.Level{flow.Yes: report.Error, flow.Maybe: report.Warning, flow.No: report.Note}

// sentence turns a candidate into a finding.
func (c *Candidate) sentence(rule *Rule, form Form) report.Finding {
	found := c.finding
	found.Rule, found.Form = rule.Name, rule.nameOf(form)

	r := ruling{level: report.Error, vetReports: c.vetReports && !c.isSilencedForVet()}
	r.weighHarm(form.Harm)
	for _, need := range c.needs {
		r.weighNeed(need)
	}
	r.weighUse(c.in.isProduction(), form)
	for _, doubt := range c.doubts {
		r.weighDoubt(doubt)
	}
	for _, intent := range c.intents {
		r.allow(report.Note, intent.why)
	}
	r.weighRecord(found.Form)
	found.Level, found.Because = r.decision()
	found.Hearing = r.hearing(c.in.Source.Types.Path())
	if found.Level == report.Error {
		found.Steps = c.withEvidence()
	}
	return found
}

func (r *ruling) weighNeed(need Answer) {
	r.add(report.Reason{Allows: levelOfNeed[need.truth], Text: need.why, Open: need.open, Blind: need.blind})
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
	case !form.BreaksTests || production.why == inExample.why:
		r.weighNeed(production)
	case production.truth != flow.Yes:
		r.allow(report.Warning, production.why)
	}
}

func (r *ruling) weighRecord(form string) {
	switch earned := Earned(form); earned {
	case report.Error:
	case report.Note:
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
