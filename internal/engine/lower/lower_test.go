package lower

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"testing"

	"github.com/cancellint/cancellint/internal/engine/sketch"
)

const sharing = `package p

type T struct{}

func (T) m() {}

func broken(t T) any { _ = t.m; return T{} }
func sound(t T) any  { return t.m }
func generic[X any](x X) {}
func alsoBroken() any { generic(1); return T{} }
func alsoSound()      { generic(1) }
`

// load type-checks a file that imports nothing.
func load(t *testing.T, source string) (*Package, *ast.File) {
	t.Helper()
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", source, 0)
	if err != nil {
		t.Fatal(err)
	}
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Instances: map[*ast.Ident]types.Instance{},
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Selections: map[*ast.SelectorExpr]*types.Selection{},
	}
	pkg, err := new(types.Config).Check("p", fset, []*ast.File{file}, info)
	if err != nil {
		t.Fatal(err)
	}
	return New(fset, pkg, info, ignorant{}), file
}

func TestAPanicLeavesOtherFunctionsBuildable(t *testing.T) {
	p, file := load(t, sharing)
	decls := map[string]*ast.FuncDecl{}
	for n := range ast.Preorder(file) {
		switch n := n.(type) {
		case *ast.FuncDecl:
			decls[n.Name.Name] = n
		case *ast.CompositeLit:
			delete(p.info.Types, n) // SSA panics on it
		}
	}

	for _, pair := range [][2]string{{"broken", "sound"}, {"alsoBroken", "alsoSound"}} {
		if !panics(func() { p.Func(file, decls[pair[0]]) }) {
			t.Fatalf("%s was built without its types", pair[0])
		}
		if p.Func(file, decls[pair[1]]) == nil {
			t.Errorf("%s has no sketch", pair[1])
		}
	}
}

// ignorant is an Oracle that knows nothing.
type ignorant struct{}

func (ignorant) NeverReturns(*types.Func) bool   { return false }
func (ignorant) Fate(*ast.CallExpr) sketch.Flags { return 0 }
func (ignorant) NeverEnds(string) bool           { return false }

func panics(f func()) (did bool) {
	defer func() { did = recover() != nil }()
	f()
	return false
}
