package timeouterr

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/analysis"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/syntax"
)

// useErrorsIs turns a comparison with == or != into a call of errors.Is, if the types are shown to fit.
func useErrorsIs(source syntax.Package, test *flow.Node) []analysis.TextEdit {
	comparison, ok := source.At(test.Pos()).(*ast.BinaryExpr)
	if !ok || !test.Local() || !source.CanEdit(test.Pos()) {
		return nil
	}
	err, target := comparison.X, comparison.Y
	if source.IsFrom(err, "context") {
		err, target = target, err
	}
	switch {
	case !source.IsFrom(target, "context"):
		return nil // other callers may compare with other errors
	case !types.AssignableTo(source.Info.TypeOf(err), types.Universe.Lookup("error").Type()):
		return nil
	case !types.Identical(types.Default(source.Info.TypeOf(comparison)), types.Typ[types.Bool]):
		return nil // a comparison is of any boolean type, and a call is not
	case err == comparison.Y && source.HasComment(target.Pos(), err.Pos()):
		return nil // it has no place once the operands are swapped
	}
	pkg, edits := errorsPackage(source, comparison.Pos())
	if pkg == "" {
		return nil
	}
	call := pkg + ".Is("
	if comparison.Op == token.NEQ {
		call = "!" + call
	}
	// The error's own text stays where it is, with its comments and any fix of its own.
	if err == comparison.Y {
		return append(edits, syntax.Replace(target.Pos(), err.Pos(), call), syntax.Insert(err.End(), ", "+source.Print(target)+")"))
	}
	operator := syntax.Replace(err.End(), comparison.OpPos+token.Pos(len("==")), ",")
	if source.HasComment(err.End(), comparison.OpPos) {
		operator.Pos = comparison.OpPos
	}
	return append(edits, syntax.Insert(err.Pos(), call), operator, syntax.Insert(target.End(), ")"))
}

// errorsPackage returns the name of a package with errors.Is for the code at pos, or "", and the edit that imports it if need be.
func errorsPackage(source syntax.Package, pos token.Pos) (string, []analysis.TextEdit) {
	hasIs := func(pkg *types.Package) bool {
		return models.Of(pkg.Path()+".Is").Effect == models.Is && pkg.Scope().Lookup("Is") != nil
	}
	if name := source.Imported(pos, hasIs); name != "" {
		return name, nil
	}
	if edit, ok := source.Import(pos, "errors"); ok {
		return "errors", []analysis.TextEdit{edit}
	}
	return "", nil
}
