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

func (s settings) rules() ([]*analysis.Analyzer, error) {
	var rules []*analysis.Analyzer
	for _, n := range slices.Concat(s.Enable, s.Disable) {
		if !slices.ContainsFunc(passes.Analyzers(), func(a *analysis.Analyzer) bool { return a.Name == strings.ToLower(n) }) {
			return nil, fmt.Errorf("unknown rule %q", n)
		}
	}
	for _, a := range passes.Analyzers() {
		if (len(s.Enable) == 0 || slices.Contains(s.Enable, a.Name)) && !slices.Contains(s.Disable, a.Name) {
			rules = append(rules, a)
		}
	}
	if rules == nil {
		return nil, errors.New("enable and disable leave no rule on")
	}
	return rules, nil
}
