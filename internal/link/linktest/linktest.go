// Package linktest links programs from a few lines of source, for tests.
package linktest

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/cancellint/cancellint/internal/engine/enginetest"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// Module is the path of the module that every package is in.
const Module = "example.com/m"

// Outlines reads a txtar archive with one file for each package, named by its path in the module, imports first.
// A file gets its package clause, and imports for the usual standard packages and for the earlier files.
// A file with a dot in its name stands in for the library with that import path, and has no outline.
// The outlines have been through their encoding, as the command's have.
func Outlines(t testing.TB, archive string) (units []link.Unit) {
	t.Helper()
	fset, checked := token.NewFileSet(), importer{}
	var earlier []string
	for _, f := range txtar.Parse([]byte(archive)).Files {
		importPath, body := Module+"/"+f.Name, string(f.Data)
		isLibrary := strings.Contains(f.Name, ".")
		if isLibrary {
			importPath = f.Name
		}
		header := "package " + path.Base(f.Name) + "; " + enginetest.ImportsOf(body)
		for _, other := range earlier {
			if regexp.MustCompile(`[^.\w]` + path.Base(other) + `\.[A-Z]`).MatchString(body) {
				header += fmt.Sprintf("import %q; ", other)
			}
		}
		file, err := parser.ParseFile(fset, path.Join(f.Name, "source.go"), header+body, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		files, info := []*ast.File{file}, enginetest.NewInfo()
		if checked[importPath], err = (&types.Config{Importer: checked}).Check(importPath, fset, files, info); err != nil {
			t.Fatal(err)
		}
		if earlier = append(earlier, importPath); isLibrary {
			continue
		}
		encoded, err := outline.Of(fset, checked[importPath], info, files).Encode()
		if err != nil {
			t.Fatal(err)
		}
		decoded, err := outline.Decode(encoded)
		if err != nil {
			t.Fatal(err)
		}
		units = append(units, link.Unit{Package: decoded, Dir: f.Name, Module: Module})
	}
	return units
}

// Load links the packages of an archive as a whole program.
func Load(t testing.TB, archive string) *link.Program {
	t.Helper()
	return link.Link(Outlines(t, archive), true)
}

// Func returns a function that is named from the top of the module, as "store.DB.Get" is.
func Func(t testing.TB, p *link.Program, name string) *link.Func {
	t.Helper()
	f := p.Func(Module+"/"+name, 0)
	if f == nil {
		t.Fatalf("there is no function %s", name)
	}
	return f
}

// Name undoes [Func]. A literal is named by its line, as in "main.main:3".
func Name(f *link.Func) string {
	name := strings.TrimPrefix(f.Name, Module+"/")
	if f.Outer != nil {
		return fmt.Sprintf("%s:%d", name, f.At.Line)
	}
	return name
}

type importer map[string]*types.Package

func (i importer) Import(path string) (*types.Package, error) {
	if pkg := i[path]; pkg != nil {
		return pkg, nil
	}
	return enginetest.Standard.Import(path)
}
