package inprocess

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/packages"

	"github.com/cancellint/cancellint/internal/command/rehear"
	"github.com/cancellint/cancellint/internal/command/vettool"
	"github.com/cancellint/cancellint/internal/finding/record"
	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// Lint returns what the command would find in the packages, notes included, and why any code was left out.
// isWhole says that they are all that the module has.
func (p *Program) Lint(isWhole bool) (findings []record.Finding, failures []error) {
	var units []link.Unit
	var pending []record.Finding
	for pkg := range packages.Postorder(p.Packages) {
		if !slices.Contains(p.Packages, pkg) {
			continue
		}
		pass, verdict, err := p.screen(pkg)
		var unit link.Unit
		if err == nil {
			unit, err = unitOf(pkg, verdict)
		}
		if err != nil {
			failures, isWhole = append(failures, fmt.Errorf("%s: %w", pkg.PkgPath, err)), false
			continue
		}
		units = append(units, unit)
		for _, gap := range verdict.Gaps {
			failures = append(failures, fmt.Errorf("%s: %s was not analysed %s", p.Fset.Position(gap.Pos), gap.Func, gap.Panic))
		}
		for f := range vettool.Findings(pass, "", verdict) {
			if f.Hearing != nil {
				pending = append(pending, f)
			} else {
				findings = append(findings, f)
			}
		}
	}
	findings = append(findings, rehear.All(link.Link(units, isWhole), pending, findings)...)
	return record.Sorted(findings), failures
}

// screen runs the rules on a package, and leaves its types and fact for those that import it.
func (p *Program) screen(pkg *packages.Package) (*analysis.Pass, *report.Verdict, error) {
	u, err := p.Check(pkg, nil)
	if err != nil {
		p.broken[pkg] = err
		return nil, nil, err
	}
	p.imported[pkg] = u.Types
	keep := func(fact analysis.Fact) { p.facts[u.Types] = fact }
	verdict, err := u.run(screening, keep)
	if err != nil {
		return nil, nil, err
	}
	return u.pass(screening, keep), verdict.(*report.Verdict), nil
}

// unitOf takes the outline through its codec, as the command does.
func unitOf(pkg *packages.Package, verdict *report.Verdict) (link.Unit, error) {
	encoded, err := verdict.Outline.Encode()
	if err != nil {
		return link.Unit{}, err
	}
	decoded, err := outline.Decode(encoded)
	return link.Unit{Package: decoded, Module: pkg.Module.Path, Dir: pkg.Dir}, err
}
