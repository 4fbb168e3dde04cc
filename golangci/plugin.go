// Package golangci registers cancellint as a module plugin of golangci-lint.
// See docs/golangci-lint.md.
package golangci

import (
	"fmt"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/cancellint/cancellint/internal/command/bundle"
)

const name = "cancellint"

func init() { register.Plugin(name, newPlugin) }

// settings is linters.settings.custom.cancellint.settings in .golangci.yml.
type settings struct {
	Enable  []string `json:"enable"`
	Disable []string `json:"disable"`
	Strict  bool     `json:"strict"`
}

type plugin struct {
	rules  []*analysis.Analyzer
	strict bool
}

func newPlugin(raw any) (register.LinterPlugin, error) {
	s, err := register.DecodeSettings[settings](raw)
	if err != nil {
		return nil, fmt.Errorf("%w; the settings are enable and disable, each a list of rules, and strict, true or false", err)
	}
	rules, err := bundle.Rules(s.Enable, s.Disable)
	if err != nil {
		return nil, err
	}
	return plugin{rules, s.Strict}, nil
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
