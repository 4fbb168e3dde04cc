// Package bundle serves the hosts that take cancellint as one analyzer, and show only a finding's message.
package bundle

import (
	"errors"
	"fmt"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/finding/source"
	"github.com/cancellint/cancellint/passes"
)

// Screening is the one analyzer that every rule requires. It applies the directives.
var Screening = passes.Uncancelled.Requires[0]

// Engine is the analyzer that exports the facts.
var Engine = Screening.Requires[0].Requires[0]

// Rules returns the rules that are on. With none enabled, that is all that are not disabled.
func Rules(enable, disable []string) ([]*analysis.Analyzer, error) {
	enabled, enableErr := lookupRules(enable)
	disabled, disableErr := lookupRules(disable)
	if err := errors.Join(enableErr, disableErr); err != nil {
		return nil, err
	}
	rules := slices.DeleteFunc(passes.Analyzers(), func(rule *analysis.Analyzer) bool {
		return enabled != nil && !slices.Contains(enabled, rule) || slices.Contains(disabled, rule)
	})
	if len(rules) == 0 {
		return nil, errors.New("enable and disable leave no rule on")
	}
	return rules, nil
}

func lookupRules(names []string) (rules []*analysis.Analyzer, err error) {
	all := passes.Analyzers()
	for _, name := range names {
		i := slices.IndexFunc(all, func(rule *analysis.Analyzer) bool {
			return strings.EqualFold(rule.Name, strings.TrimSpace(name))
		})
		if i < 0 {
			return nil, fmt.Errorf("unknown rule %q; the rules are %v", name, all)
		}
		rules = append(rules, all[i])
	}
	return rules, nil
}

// Report reports what the rules have found, given the result of [Screening].
func Report(pass *analysis.Pass, screened any, rules []*analysis.Analyzer, strict bool) {
	for _, rule := range rules {
		for _, d := range screened.(*report.Verdict).Diagnostics(rule.Name, strict) {
			pass.Report(foldSteps(pass.Fset, d))
		}
	}
}

// foldSteps moves d's related information into its message. nogo would drop it, and
// golangci-lint would make each piece an issue of its own, out of the reach of //nolint.
func foldSteps(fset *token.FileSet, d analysis.Diagnostic) analysis.Diagnostic {
	var text strings.Builder
	text.WriteString(d.Message)
	for _, step := range d.Related {
		text.WriteString("; ")
		if at := fset.Position(step.Pos); !strings.HasPrefix(step.Message, "help: ") {
			fmt.Fprintf(&text, "%s:%d: ", source.Printable(filepath.Base(at.Filename)), at.Line)
		}
		text.WriteString(step.Message)
	}
	d.Message, d.Related = text.String(), nil
	return d
}
