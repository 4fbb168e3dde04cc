package passes

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"
	"golang.org/x/tools/go/packages"
)

func TestFixesMakeTheExpectedEdits(t *testing.T) {
	analysistest.RunWithSuggestedFixes(t, testModule(t), everyRule, "./fixes/...")
}

func TestFixIsOfferedExactlyWhereItIsSafe(t *testing.T) {
	for _, d := range diagnose(t, Analyzers(), testPackages(t), nil) {
		switch offered := len(d.SuggestedFixes) > 0; {
		case strings.HasPrefix(d.file(), "fixes/withheld/"):
			if offered {
				t.Errorf("unsafe fix for %s", d.inFull())
			}
		case strings.HasPrefix(d.file(), "fixes/") && !offered:
			t.Errorf("no fix for %s", d)
		}
	}
}

func TestEveryFixCuresItsFindingAndCausesNoOther(t *testing.T) {
	turnStrictOn(t)
	found := diagnose(t, Analyzers(), testPackages(t), nil)
	for _, d := range found {
		if len(d.SuggestedFixes) == 0 {
			continue
		}
		t.Run(d.position(d.Pos).String(), func(t *testing.T) {
			name, fixed := applyFix(t, d.pkg.Fset, d.SuggestedFixes[0])
			if tidy, err := format.Source(fixed); err != nil || !bytes.Equal(tidy, fixed) {
				t.Fatalf("the result is not gofmt-clean (%v):\n%s", err, fixed)
			}
			// Lines move, so findings are told apart by their file and message.
			remaining := map[string]int{}
			for _, other := range found {
				if other.pkg == d.pkg && !curedBy(other, d) {
					remaining[other.file()+": "+other.Message]++
				}
			}
			for _, after := range diagnose(t, Analyzers(), []*packages.Package{withFile(t, d.pkg, name, fixed)}, nil) {
				key := after.file() + ": " + after.Message
				if remaining[key]--; remaining[key] < 0 {
					t.Errorf("after the fix: %s", after)
				}
			}
			for finding, n := range remaining {
				if n > 0 {
					t.Errorf("the fix hides %s", finding)
				}
			}
		})
	}
}

// curedBy reports whether the fix of one finding is also the fix of another, as one defer is for several exits.
func curedBy(other, fixed diagnosis) bool {
	return len(other.SuggestedFixes) > 0 && fmt.Sprint(other.SuggestedFixes) == fmt.Sprint(fixed.SuggestedFixes)
}

// applyFix returns the name of the file that a fix edits, and its new content.
func applyFix(t *testing.T, fset *token.FileSet, fix analysis.SuggestedFix) (string, []byte) {
	t.Helper()
	file := fset.File(fix.TextEdits[0].Pos)
	source, err := os.ReadFile(file.Name())
	if err != nil {
		t.Fatal(err)
	}
	var fixed []byte
	done := 0
	for _, edit := range slices.SortedStableFunc(slices.Values(fix.TextEdits), func(a, b analysis.TextEdit) int { return cmp.Compare(a.Pos, b.Pos) }) {
		if fset.File(edit.Pos) != file || file.Offset(edit.Pos) < done || edit.End < edit.Pos {
			t.Fatalf("the edit %q overlaps another, or is in another file", edit.NewText)
		}
		fixed = slices.Concat(fixed, source[done:file.Offset(edit.Pos)], edit.NewText)
		done = file.Offset(edit.End)
	}
	return file.Name(), append(fixed, source[done:]...)
}

// withFile returns a copy of a package in which one file has other content. It must compile.
func withFile(t *testing.T, original *packages.Package, name string, content []byte) *packages.Package {
	t.Helper()
	pkg := *original
	file, err := parser.ParseFile(pkg.Fset, name, content, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	pkg.Syntax = slices.Clone(pkg.Syntax)
	pkg.Syntax[slices.Index(pkg.CompiledGoFiles, name)] = file
	pkg.TypesInfo = &types.Info{
		Types:        map[ast.Expr]types.TypeAndValue{},
		Defs:         map[*ast.Ident]types.Object{},
		Uses:         map[*ast.Ident]types.Object{},
		Implicits:    map[ast.Node]types.Object{},
		Instances:    map[*ast.Ident]types.Instance{},
		Scopes:       map[ast.Node]*types.Scope{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		FileVersions: map[*ast.File]string{},
	}
	loaded := loadedImporter{}
	packages.Visit(testPackages(t), nil, func(p *packages.Package) { loaded[p.ID] = p.Types })
	config := types.Config{Importer: loaded, GoVersion: original.Types.GoVersion(), Sizes: pkg.TypesSizes}
	if pkg.Types, err = config.Check(pkg.PkgPath, pkg.Fset, pkg.Syntax, pkg.TypesInfo); err != nil {
		t.Fatalf("the result does not compile: %v\n%s", err, content)
	}
	return &pkg
}

// A loadedImporter also knows the packages that a fix may newly import.
type loadedImporter map[string]*types.Package

func (loaded loadedImporter) Import(path string) (*types.Package, error) {
	if pkg, ok := loaded[path]; ok {
		return pkg, nil
	}
	return nil, fmt.Errorf("no test data imports %s", path)
}
