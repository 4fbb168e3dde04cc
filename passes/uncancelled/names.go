package uncancelled

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/syntax"
)

// name returns what the user's own function calls the context.
func (d *derivation) name() string {
	if name := contextAmong(d.f.Source, d.f.Source.Targets(d.Site())); name != "" {
		return name
	}
	return "the context that " + d.f.Callee(d.Site()) + " makes"
}

// shortName is name for a step at the making itself.
func (d *derivation) shortName() string {
	return cmp.Or(contextAmong(d.f.Source, d.f.Source.Targets(d.Site())), "the context")
}

// contextAmong returns the text of the first target that keeps a context, or "".
func contextAmong(source syntax.Package, targets []ast.Expr) string {
	for _, target := range targets {
		if !syntax.IsBlank(target) && source.IsContext(target) {
			return syntax.Text(target)
		}
	}
	return ""
}

// lingers says what the context does if it is not cancelled.
func (d *derivation) lingers() string {
	switch {
	case d.Model.Has(models.Signals):
		return "goes on capturing signals"
	case d.Model.Has(models.Timed):
		return "stays live until its deadline"
	case lifetime.CanEnd(d.parent()):
		return "stays live until its parent ends"
	}
	return "never ends"
}

// variable returns the variable that a making puts its cancel function in, or nil.
func (d *derivation) variable(derive *flow.Node) types.Object {
	for _, target := range d.f.Source.Targets(derive.Site()) {
		if id, ok := target.(*ast.Ident); ok && !syntax.IsBlank(id) && d.f.Source.IsFunction(id) {
			return d.f.Source.Info.ObjectOf(id)
		}
	}
	return nil
}

// receiver returns where that is declared which gets the cancel function, or its owner.
// It is the same for makings that are each other's alternatives.
func (d *derivation) receiver() token.Pos {
	targets := d.f.Source.Targets(d.Site())
	if len(targets) == 0 {
		return d.Site()
	}
	target := targets[max(0, slices.IndexFunc(targets, d.f.Source.IsFunction))]
	if field, ok := target.(*ast.SelectorExpr); ok {
		target = field.Sel
	}
	if id, ok := target.(*ast.Ident); ok && d.f.Source.Info.ObjectOf(id) != nil {
		return d.f.Source.Info.ObjectOf(id).Pos()
	}
	return d.Site()
}
