package catalog

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/lower"
	"github.com/cancellint/cancellint/internal/engine/models"
)

// markTests finds the test code. Outside test files it takes evidence that a test is running:
// merely to use package testing or httptest is none, since programs do so too.
func (c *Catalog) markTests() {
	keepers := lower.TestKeepers{}
	var helpers []*Func
	var file *ast.File
	inTest, importsTests := false, false
	for _, f := range c.funcs {
		if f.file != file {
			file, inTest, importsTests = f.file, c.isInTestFile(f.file.Package), slices.ContainsFunc(f.file.Imports, isForTests)
		}
		if f.InTest = inTest; inTest {
			continue
		}
		decl, isDeclared := f.node.(*ast.FuncDecl)
		takesTest := isDeclared && keepers.AreTakenBy(c.info.Defs[decl.Name].Type().(*types.Signature))
		if f.ServesTests = takesTest || importsTests && c.usesTest(f); f.ServesTests {
			helpers = append(helpers, f)
		}
	}
	for ; len(helpers) > 0; helpers = helpers[1:] {
		helpers = append(helpers, c.markUsedOnlyByTests(helpers[0])...)
	}
}

func isForTests(spec *ast.ImportSpec) bool {
	return models.ForTests(strings.Trim(spec.Path.Value, "\"`"))
}

func (c *Catalog) isInTestFile(pos token.Pos) bool {
	file := c.fset.File(pos)
	return file != nil && strings.HasSuffix(file.Name(), "_test.go")
}

// markUsedOnlyByTests marks and returns the private functions that a helper mentions, and no code but that of tests does.
func (c *Catalog) markUsedOnlyByTests(helper *Func) (marked []*Func) {
	for n := range ast.Preorder(helper.node) {
		id, _ := n.(*ast.Ident)
		fn, ok := c.info.Uses[id].(*types.Func)
		if !ok || fn.Pkg() != c.pkg || fn.Exported() || fn.Signature().Recv() != nil {
			continue
		}
		f := c.byName[c.lower.FuncName(fn)]
		if f == nil || f.InTest || f.ServesTests {
			continue
		}
		isProduction := func(user *Func) bool { return !user.ServesTests && user != f }
		if users, all := c.Users(f.Name); all && !slices.ContainsFunc(users, isProduction) {
			f.ServesTests, marked = true, append(marked, f)
		}
	}
	return marked
}

// usesTest reports whether f uses a variable that holds a test, or calls a framework that works only within one.
func (c *Catalog) usesTest(f *Func) bool {
	for n := range ast.Preorder(f.node) {
		id, _ := n.(*ast.Ident)
		switch obj := c.info.Uses[id].(type) {
		case *types.Func:
			if obj.Pkg() != nil && models.KeepsRunningTest(obj.Pkg().Path()) {
				return true
			}
		case *types.Var:
			if lower.IsTest(obj.Type()) {
				return true
			}
		}
	}
	return false
}
