package uncancelled

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/cfg"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/syntax"
)

// A vetter works out what go vet's lostcancel check reports, from the syntax alone. Where that check
// names one return for a cancel function, this names each that it could.
type vetter struct {
	source syntax.Package
	pkg    *flow.Package
	ends   map[*types.Func]bool
	losses map[*ast.BlockStmt]map[token.Pos]*vetLoss // by the position of the making
}

// A vetLoss is a making whose cancel function is assigned to _, or not mentioned on the way to some returns.
type vetLoss struct {
	call      *ast.CallExpr
	statement ast.Node
	variable  *types.Var // nil if the cancel function is discarded
	returns   map[token.Pos]bool
}

func (l *vetLoss) isAt(ret token.Pos) bool { return l != nil && l.returns[ret] }

func newVetter(pkg *flow.Package, source syntax.Package) *vetter {
	return &vetter{source, pkg, map[*types.Func]bool{}, map[*ast.BlockStmt]map[token.Pos]*vetLoss{}}
}

// vetLoss returns what go vet says of the context, or nil.
func (d *derivation) vetLoss() *vetLoss {
	type question struct{}
	return flow.Remember(d.f.Graph, question{}, func() *vetter { return newVetter(d.f.Package, d.f.Source) }).lossAt(d.Site())
}

// lossAt returns the loss of the call whose parenthesis is at pos, or nil.
func (v *vetter) lossAt(pos token.Pos) *vetLoss {
	signature, body := v.source.Function(pos)
	if body == nil {
		return nil
	}
	if v.losses[body] == nil {
		v.losses[body] = v.check(signature, body)
	}
	return v.losses[body][pos]
}

func (v *vetter) check(signature *types.Signature, body *ast.BlockStmt) map[token.Pos]*vetLoss {
	losses := map[token.Pos]*vetLoss{}
	latest := map[*types.Var]*vetLoss{} // go vet follows only the last making for each variable
	ast.Inspect(body, func(n ast.Node) bool {
		call, id := makingIn(v.source.Info, n)
		switch variable, _ := v.source.Info.ObjectOf(id).(*types.Var); {
		case call == nil:
		case syntax.IsBlank(id):
			losses[call.Lparen] = &vetLoss{call: call}
		case variable != nil && isDeclaredBy(signature, body, variable):
			latest[variable] = &vetLoss{call: call, statement: n, variable: variable}
		}
		_, isLiteral := n.(*ast.FuncLit)
		return !isLiteral
	})
	if len(latest) == 0 || v.isMain(signature) {
		return losses
	}
	control := v.newControl(signature, body)
	for _, loss := range latest {
		if loss.returns = control.returnsWithoutMention(loss); len(loss.returns) > 0 {
			losses[loss.call.Lparen] = loss
		}
	}
	return losses
}

var makers = []string{"WithCancel", "WithCancelCause", "WithTimeout", "WithTimeoutCause", "WithDeadline", "WithDeadlineCause"}

// makingIn returns the call by which an assignment or declaration makes a context, and the name that it gives the cancel function; or nils.
func makingIn(info *types.Info, n ast.Node) (*ast.CallExpr, *ast.Ident) {
	var value, target ast.Expr
	switch n := n.(type) {
	case *ast.AssignStmt:
		if len(n.Lhs) == 2 {
			value, target = n.Rhs[0], n.Lhs[1]
		}
	case *ast.ValueSpec:
		if len(n.Names) == 2 && len(n.Values) == 1 {
			value, target = n.Values[0], n.Names[1]
		}
	}
	call, isCall := value.(*ast.CallExpr)
	id, isName := target.(*ast.Ident)
	if !isCall || !isName {
		return nil, nil
	}
	fn, isQualified := call.Fun.(*ast.SelectorExpr)
	if !isQualified || !slices.Contains(makers, fn.Sel.Name) {
		return nil, nil
	}
	qualifier, _ := fn.X.(*ast.Ident)
	if pkg, ok := info.Uses[qualifier].(*types.PkgName); !ok || pkg.Imported().Path() != "context" {
		return nil, nil
	}
	return call, id
}

func isDeclaredBy(signature *types.Signature, body *ast.BlockStmt, variable *types.Var) bool {
	inBody := body.Pos() < variable.Pos() && variable.Pos() < body.End()
	return inBody || variable == signature.Recv() || isAmong(signature.Params(), variable) || isAmong(signature.Results(), variable)
}

func isAmong(list *types.Tuple, variable *types.Var) bool {
	return slices.Contains(slices.Collect(list.Variables()), variable)
}

func (v *vetter) isMain(signature *types.Signature) bool {
	main := v.source.Types.Scope().Lookup("main")
	return v.source.Types.Name() == "main" && main != nil && main.Type() == signature
}

// mayReturn knows more calls that end a path than go vet does. A return behind one of them cannot be reached, so go vet is wrong about it.
func (v *vetter) mayReturn(call *ast.CallExpr) bool {
	if v.pkg.EndsPath(call) {
		return false
	}
	fn := typeutil.StaticCallee(v.source.Info, call)
	if fn == nil || fn.Pkg() != v.source.Types {
		return true
	}
	if _, known := v.ends[fn]; !known {
		v.ends[fn] = false // in a cycle
		_, body := v.source.Function(fn.Pos())
		v.ends[fn] = body != nil && cfg.New(body, v.mayReturn).NoReturn()
	}
	return !v.ends[fn]
}
