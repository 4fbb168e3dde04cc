package vettool

import (
	"flag"
	"slices"

	"golang.org/x/tools/go/analysis"
)

// inTurn returns copies of the rules that run one after another. A finding
// about a directive goes to the first rule that asks, and go vet -json, which
// lists findings by analyzer, must print the same from run to run.
func inTurn(rules []*analysis.Analyzer) []*analysis.Analyzer {
	copies := make([]*analysis.Analyzer, len(rules))
	done := make([]chan struct{}, len(rules))
	for i, rule := range rules {
		done[i] = make(chan struct{})
		c := *rule
		c.Run = func(pass *analysis.Pass) (any, error) {
			defer close(done[i])
			for j, earlier := range slices.Backward(rules[:i]) {
				if isOn(earlier, rules) {
					<-done[j]
					break
				}
			}
			return rule.Run(pass)
		}
		copies[i] = &c
	}
	return copies
}

// isOn reads the flags as unitchecker does: -RULE runs only the rules so
// named, and -RULE=false all but those.
func isOn(rule *analysis.Analyzer, rules []*analysis.Analyzer) bool {
	given := map[string]string{}
	flag.Visit(func(f *flag.Flag) { given[f.Name] = f.Value.String() })
	if value, ok := given[rule.Name]; ok {
		return value == "true"
	}
	return !slices.ContainsFunc(rules, func(a *analysis.Analyzer) bool { return given[a.Name] == "true" })
}
