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
	evidence := testEvidence{c, map[types.Type]bool{}}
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
		if f.ServesTests = evidence.inSignature(f) || importsTests && evidence.inBody(f); f.ServesTests {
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

// testEvidence looks for a running test in the hands of a function.
type testEvidence struct {
	*Catalog
	tests map[types.Type]bool
}

// inSignature reports whether f takes a test, or something that keeps one.
func (e testEvidence) inSignature(f *Func) bool {
	decl, ok := f.node.(*ast.FuncDecl)
	if !ok {
		return false
	}
	sig := e.info.Defs[decl.Name].Type().(*types.Signature)
	inputs := slices.Collect(sig.Params().Variables())
	if sig.Recv() != nil {
		inputs = append(inputs, sig.Recv())
	}
	return slices.ContainsFunc(inputs, func(v *types.Var) bool { return e.keepsTest(v.Type()) })
}

// inBody reports whether f uses a variable that holds a test, or calls a framework that works only within one.
func (e testEvidence) inBody(f *Func) bool {
	for n := range ast.Preorder(f.node) {
		id, _ := n.(*ast.Ident)
		switch obj := e.info.Uses[id].(type) {
		case *types.Func:
			if obj.Pkg() != nil && models.KeepsRunningTest(obj.Pkg().Path()) {
				return true
			}
		case *types.Var:
			if isTest(obj.Type()) {
				return true
			}
		}
	}
	return false
}

// keepsTest reports whether t is a test, or has one in a field of its own or of a struct that it embeds.
func (e testEvidence) keepsTest(t types.Type) bool {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	keeps, known := e.tests[t]
	if known {
		return keeps
	}
	e.tests[t] = false // a struct can embed itself
	keeps = isTest(t)
	if fields := structOf(t); fields != nil {
		for field := range fields.Fields() {
			keeps = keeps || isTest(field.Type()) || field.Embedded() && e.keepsTest(field.Type())
		}
	}
	e.tests[t] = keeps
	return keeps
}

// isTest reports whether t is testing.TB or the like.
func isTest(t types.Type) bool {
	has := func(method string) bool {
		obj, _, _ := types.LookupFieldOrMethod(t, true, nil, method)
		_, isMethod := obj.(*types.Func)
		return isMethod
	}
	if has("FailNow") || models.IsTest(lower.TypeName(t)) {
		return true
	}
	// Some loggers have these methods too, so only an interface that asks for them counts.
	return types.IsInterface(t) && has("Helper") && (has("Fatalf") || has("Errorf"))
}
