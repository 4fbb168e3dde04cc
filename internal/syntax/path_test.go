package syntax

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/astutil"
)

func TestPathAgreesWithTheLibrarysWholeSearch(t *testing.T) {
	const source = `package p
func(r *T)M(a,b int)(err error){x();y:=func(){return};outer:
	for i := range f(func() { g() }) {
		switch a {
		case 1, func() int { return 2 }():
			continue outer // why
		default:
		}
		select {
		case v := <-c:
			if v { break } else if w { ; } else { z() }
		}
	}
	var ctx, stop = h(func() { { k() } })
	return
}
var v = map[int]func(){1: func() { m(); n() }}
`
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", source, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	p := Of(&analysis.Pass{Fset: fset, Files: []*ast.File{file}})
	for _, decl := range file.Decls {
		for pos := decl.Pos(); pos < decl.End(); pos++ {
			if want, _ := astutil.PathEnclosingInterval(file, pos, pos+1); !slices.Equal(p.Path(pos), want) {
				t.Errorf("%s: got %v, want %v", fset.Position(pos), p.Path(pos), want)
			}
		}
	}
}
