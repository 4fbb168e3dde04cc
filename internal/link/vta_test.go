package link_test

import (
	"cmp"
	"flag"
	"fmt"
	"go/types"
	"maps"
	"slices"
	"testing"

	"golang.org/x/tools/go/callgraph/vta"
	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/ssa/ssautil"

	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/outline"
)

var vtaModule = flag.String("vta", "../..", "the `directory` of the module whose calls TestEdgesAgreeWithVTA compares")

// The product cannot afford the SSA of a whole program, but a test can: variable type analysis is the reference.
func TestEdgesAgreeWithVTA(t *testing.T) {
	pkgs, err := packages.Load(&packages.Config{Dir: *vtaModule, Mode: packages.LoadSyntax | packages.NeedModule}, "./...")
	if err != nil || packages.PrintErrors(pkgs) > 0 {
		t.Fatal("the module does not load: ", err)
	}
	want, got := edgesByVTA(pkgs), edgesByLink(pkgs)
	common := 0
	for _, e := range slices.Sorted(maps.Keys(want)) {
		if got[e] {
			common++
		} else if testing.Verbose() {
			t.Log("the link lacks", e)
		}
	}
	t.Logf("of %d edges from dynamic calls that VTA finds, the link has %d, and %d others", len(want), common, len(got)-common)
	if common == 0 || common < len(want)*9/10 || common < len(got)*8/10 {
		t.Error("the link must have nine in ten of VTA's edges, and VTA eight in ten of the link's")
	}
}

// An edge is known by the lines of its two functions.
func edge(callerFile string, callerLine int, calleeFile string, calleeLine int) string {
	return fmt.Sprintf("%s:%d -> %s:%d", callerFile, callerLine, calleeFile, calleeLine)
}

func edgesByLink(pkgs []*packages.Package) map[string]bool {
	var units []link.Unit
	for _, pkg := range pkgs {
		units = append(units, link.Unit{Package: outline.Of(pkg.Fset, pkg.Types, pkg.TypesInfo, pkg.Syntax), Dir: pkg.Dir, Module: pkg.Module.Path})
	}
	edges := map[string]bool{}
	for _, f := range link.Link(units, true).Funcs {
		for _, call := range f.Steps {
			isDynamic := call.Has(outline.Invoke) || call.Name == ""
			if f.IsDispatcher || !isDynamic {
				continue
			}
			for _, target := range call.Callees() {
				if len(target.Steps) == 1 && target.Steps[0].At == target.At && len(target.Steps[0].Targets) == 1 {
					target = target.Steps[0].Targets[0] // a method expression
				}
				edges[edge(f.Place().File, f.Place().Line, target.Place().File, target.Place().Line)] = true
			}
		}
	}
	return edges
}

func edgesByVTA(pkgs []*packages.Package) map[string]bool {
	program, _ := ssautil.Packages(pkgs, ssa.InstantiateGenerics)
	program.Build()
	edges := map[string]bool{}
	for f, node := range vta.CallGraph(ssautil.AllFunctions(program), nil).Nodes {
		for isRangeBody(f) {
			f = f.Parent()
		}
		for _, e := range node.Out {
			callee := unwrapped(e.Callee.Func)
			isByName := e.Site.Common().StaticCallee() != nil && callee.Parent() == nil
			if f.Syntax() == nil || isByName || callee.Syntax() == nil || isRangeBody(callee) {
				continue
			}
			from, to := program.Fset.Position(f.Pos()), program.Fset.Position(callee.Pos())
			edges[edge(from.Filename, from.Line, to.Filename, to.Line)] = true
		}
	}
	return edges
}

func isRangeBody(f *ssa.Function) bool { return f.Synthetic == "range-over-func yield" }

// unwrapped returns the method that a wrapper of SSA's own stands for.
func unwrapped(f *ssa.Function) *ssa.Function {
	if method, ok := f.Object().(*types.Func); ok && f.Syntax() == nil {
		return cmp.Or(f.Prog.FuncValue(method.Origin()), f)
	}
	return f
}
