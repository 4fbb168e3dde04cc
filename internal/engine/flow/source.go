package flow

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/finding/report"
)

// InspectAt calls check with the graph of the function round pos, unless that has none or was skipped.
func (p *Package) InspectAt(pos token.Pos, check func(*Graph)) {
	f := p.catalog.At(pos)
	if f == nil || slices.ContainsFunc(p.Gaps, func(gap report.Gap) bool { return gap.Pos == f.Pos() }) {
		return
	}
	p.guard(f, func() {
		if g := p.graphOf(f); g.Func != nil {
			check(g)
		}
	})
}

// EndsPath reports whether graphs have no way on from a call.
func (p *Package) EndsPath(call *ast.CallExpr) bool { return p.catalog.Fate(call) == sketch.Exits }
