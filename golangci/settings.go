package golangci

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/cancellint/cancellint/passes"
)

// settings is linters.settings.custom.cancellint.settings in .golangci.yml.
type settings struct {
	Enable  []string `json:"enable"`
	Disable []string `json:"disable"`
	Strict  bool     `json:"strict"`
}

// rules returns the rules that are on.
func (s settings) rules() ([]*analysis.Analyzer, error) {
	enabled, enableErr := lookupRules(s.Enable)
	disabled, disableErr := lookupRules(s.Disable)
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
