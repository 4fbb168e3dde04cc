// Package golangci registers cancellint as a module plugin of golangci-lint.
// See docs/golangci-lint.md.
package golangci

import (
	"fmt"
	"go/token"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/cancellint/cancellint/internal/finding/source"
	"github.com/cancellint/cancellint/passes"
)

const name = "cancellint"

func init() { register.Plugin(name, newPlugin) }

// screening is the one analyzer that every rule requires. It applies the directives.
var screening = passes.Uncancelled.Requires[0]

type plugin struct {
	rules []*analysis.Analyzer
}

func newPlugin(raw any) (register.LinterPlugin, error) {
	s, err := register.DecodeSettings[settings](raw)
	if err != nil {
		return nil, fmt.Errorf("%w; the settings are enable and disable, each a list of rules, and strict, true or false", err)
	}
	rules, err := s.rules()
	if err != nil {
		return nil, err
	}
	for _, rule := range rules {
		if err := rule.Flags.Set("strict", strconv.FormatBool(s.Strict)); err != nil {
			return nil, err
		}
	}
	return plugin{rules}, nil
}

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }

// BuildAnalyzers returns the rules as one analyzer with the linter's name.
// golangci-lint puts any other name before each message, which names its rule already.
func (p plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	return []*analysis.Analyzer{{
		Name:     name,
		Doc:      "report cancellation and timeout misuse",
		Requires: screening.Requires,
		Run:      p.run,
	}}, nil
}

func (p plugin) run(pass *analysis.Pass) (any, error) {
	screeningPass := *pass
	screeningPass.Files = withoutNolint(pass.Files)
	verdict, err := screening.Run(&screeningPass)
	if err != nil {
		return nil, err
	}

	rulePass := *pass
	rulePass.ResultOf = map[*analysis.Analyzer]any{screening: verdict}
	rulePass.Report = func(d analysis.Diagnostic) { pass.Report(foldSteps(pass.Fset, d)) }
	for _, rule := range p.rules {
		rulePass.Analyzer = rule
		if _, err := rule.Run(&rulePass); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// foldSteps moves d's related information into its message. golangci-lint
// would make each piece an issue of its own, out of the reach of //nolint.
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
