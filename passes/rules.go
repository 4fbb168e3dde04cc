package passes

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/manual"
	"github.com/cancellint/cancellint/passes/abandoned"
	"github.com/cancellint/cancellint/passes/earlycancel"
	"github.com/cancellint/cancellint/passes/earlyrelease"
	"github.com/cancellint/cancellint/passes/expiredctx"
	"github.com/cancellint/cancellint/passes/falsesuccess"
	"github.com/cancellint/cancellint/passes/freshbudget"
	"github.com/cancellint/cancellint/passes/hotretry"
	"github.com/cancellint/cancellint/passes/ignoreddone"
	"github.com/cancellint/cancellint/passes/latewait"
	"github.com/cancellint/cancellint/passes/lostdeadline"
	"github.com/cancellint/cancellint/passes/neverstarted"
	"github.com/cancellint/cancellint/passes/nodeadline"
	"github.com/cancellint/cancellint/passes/sharedcancel"
	"github.com/cancellint/cancellint/passes/stillinuse"
	"github.com/cancellint/cancellint/passes/stucksend"
	"github.com/cancellint/cancellint/passes/timeouterr"
	"github.com/cancellint/cancellint/passes/uncancelled"
	"github.com/cancellint/cancellint/passes/uninterruptible"
	"github.com/cancellint/cancellint/passes/wrongbudget"
)

// The rules. Each has a page under docs/rules. Where two find the same defect, the earlier one reports it.
var (
	EarlyCancel     = add(earlycancel.Rule)
	Uncancelled     = add(uncancelled.Rule)
	IgnoredDone     = add(ignoreddone.Rule)
	LateWait        = add(latewait.Rule)
	NeverStarted    = add(neverstarted.Rule)
	EarlyRelease    = add(earlyrelease.Rule)
	StillInUse      = add(stillinuse.Rule)
	Abandoned       = add(abandoned.Rule)
	StuckSend       = add(stucksend.Rule)
	ExpiredCtx      = add(expiredctx.Rule)
	SharedCancel    = add(sharedcancel.Rule)
	FreshBudget     = add(freshbudget.Rule)
	HotRetry        = add(hotretry.Rule)
	Uninterruptible = add(uninterruptible.Rule)
	FalseSuccess    = add(falsesuccess.Rule)
	TimeoutErr      = add(timeouterr.Rule)
	LostDeadline    = add(lostdeadline.Rule)
	NoDeadline      = add(nodeadline.Rule)
	WrongBudget     = add(wrongbudget.Rule)
)

// These follow the list above, in its order.
var (
	rules     []*judge.Rule
	analyzers []*analysis.Analyzer
)

func add(rule *judge.Rule) *analysis.Analyzer {
	a := newAnalyzer(rule.Page)
	rules, analyzers = append(rules, rule), append(analyzers, a)
	return a
}

// Analyzers returns every rule.
func Analyzers() []*analysis.Analyzer { return slices.Clone(analyzers) }

// Pages returns the page of every rule, for cancellint's own command.
func Pages() []manual.Page {
	pages := make([]manual.Page, len(rules))
	for i, rule := range rules {
		pages[i] = rule.Page
	}
	return pages
}

// Page returns the page of the named rule, for cancellint's own command.
func Page(name string) (manual.Page, bool) {
	if rule := Rule(name); rule != nil {
		return rule.Page, true
	}
	return manual.Page{}, false
}

// Rule returns the named rule, or nil, for cancellint's own command.
func Rule(name string) *judge.Rule {
	if i := slices.IndexFunc(rules, func(rule *judge.Rule) bool { return rule.Name == name }); i >= 0 {
		return rules[i]
	}
	return nil
}

func isRule(name string) bool { return Rule(name) != nil }
