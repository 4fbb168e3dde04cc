// Package golangci registers cancellint as a module plugin of golangci-lint.
// See docs/golangci-lint.md.
package golangci

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/cancellint/cancellint/internal/command/bundle"
	"github.com/cancellint/cancellint/internal/engine/promise"
)

const name = "cancellint"

func init() { register.Plugin(name, newPlugin) }

// settings is linters.settings.custom.cancellint.settings in .golangci.yml.
type settings struct {
	Enable  []string `json:"enable"`
	Disable []string `json:"disable"`
	Strict  bool     `json:"strict"`

	Models map[string][]string `json:"models"`
}

type plugin struct {
	rules  []*analysis.Analyzer
	strict bool
}

func newPlugin(raw any) (register.LinterPlugin, error) {
	s, err := register.DecodeSettings[settings](raw)
	if err != nil {
		return nil, fmt.Errorf("%w; the settings are enable and disable, each a list of rules; strict, true or false; and models, a list of functions for each kind", err)
	}
	rules, err := bundle.Rules(s.Enable, s.Disable)
	if err != nil {
		return nil, err
	}
	return plugin{rules, s.Strict}, declare(s.Models)
}

// declare needs no care for the cache: golangci-lint's key covers every linter's settings.
func declare(models map[string][]string) error {
	set := promise.Set{}
	for _, kind := range slices.Sorted(maps.Keys(models)) {
		_, err := promise.Lookup(kind)
		for _, function := range models[kind] {
			err = cmp.Or(err, set.Add(kind, function))
		}
		if err != nil {
			return fmt.Errorf("models: %w", err)
		}
	}
	set.Declare()
	return nil
}

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }

// BuildAnalyzers returns the rules as one analyzer with the linter's name.
// golangci-lint puts any other name before each message, which names its rule already.
func (p plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	return []*analysis.Analyzer{{
		Name:     name,
		Doc:      "report cancellation and timeout misuse",
		Requires: bundle.Screening.Requires,
		Run:      p.run,
	}}, nil
}

func (p plugin) run(pass *analysis.Pass) (any, error) {
	screeningPass := *pass
	screeningPass.Files = withoutNolint(pass.Files)
	screened, err := bundle.Screening.Run(&screeningPass)
	if err == nil {
		bundle.Report(pass, screened, p.rules, p.strict)
	}
	return nil, err
}
