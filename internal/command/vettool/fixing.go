package vettool

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
	"golang.org/x/tools/go/analysis"

	"github.com/cancellint/cancellint/internal/command/fix"
	"github.com/cancellint/cancellint/internal/finding/record"
)

// withOwnFixing returns copies of the rules that make their fixes as the command does.
// unitchecker would format each file, change its line endings, and not check the result.
// The copies must run in turn.
func (u *unit) withOwnFixing(rules []*analysis.Analyzer, asDiff bool) []*analysis.Analyzer {
	archive := u.FixArchive
	u.FixArchive = "" // or unitchecker would empty it
	var fixable []record.Finding
	var copies []*analysis.Analyzer
	for i, rule := range rules {
		c := *rule
		c.Run = func(pass *analysis.Pass) (any, error) {
			l := &locator{pass: pass, digests: map[*token.File]string{}} // with no directory, it keeps names absolute
			pass.Report = func(d analysis.Diagnostic) {
				if len(d.SuggestedFixes) > 0 {
					fixable = append(fixable, record.Finding{Rule: rule.Name, Span: l.span(d.Pos, d.End), Fix: l.fix(&d.SuggestedFixes[0])})
				}
			}
			result, err := rule.Run(pass)
			isLast := !slices.ContainsFunc(rules[i+1:], func(a *analysis.Analyzer) bool { return isOn(a, rules) })
			if err == nil && isLast {
				err = u.fix(pass.Pkg, fixable, archive, asDiff)
			}
			if err != nil {
				log.Fatal(err) // under -fix, unitchecker drops an analyzer's error
			}
			return result, nil
		}
		copies = append(copies, &c)
	}
	return copies
}

func (u *unit) fix(pkg *types.Package, findings []record.Finding, archive string, asDiff bool) error {
	slices.SortStableFunc(findings, func(a, b record.Finding) int { return a.Compare(b.Span) })
	changes, err := fix.Once(findings)
	if err != nil {
		return err
	}
	if len(changes) > 0 {
		if err := u.typeCheck(pkg, changes); err != nil {
			return fmt.Errorf("%s is left as it was, since with its fixes it would not compile: %w", u.ImportPath, err)
		}
	}
	if !asDiff {
		return writeArchive(archive, changes)
	}
	for _, c := range changes {
		if _, err := os.Stdout.Write(diff.Diff(c.File+" (old)", c.Before, c.File+" (new)", c.After)); err != nil {
			return err
		}
	}
	return nil
}

// writeArchive hands the files to go vet, which writes them once all packages are done.
func writeArchive(name string, changes []fix.Change) error {
	if name == "" {
		return errors.New("-fix needs go vet, or the cancellint command")
	}
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	for _, c := range changes {
		file, err := archive.Create(c.File)
		if err != nil {
			return err
		}
		if _, err := file.Write(c.After); err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), os.WriteFile(name, content.Bytes(), 0o666))
}

// typeCheck returns the first error in the package as the changes leave it.
func (u *unit) typeCheck(before *types.Package, changes []fix.Change) error {
	fset := token.NewFileSet()
	var files []*ast.File
	for _, name := range u.GoFiles {
		var content any
		if i := slices.IndexFunc(changes, func(c fix.Change) bool { return c.File == name }); i >= 0 {
			content = changes[i].After
		}
		file, err := parser.ParseFile(fset, name, content, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		files = append(files, file)
	}
	var first error
	config := types.Config{
		GoVersion: u.GoVersion,
		Sizes:     types.SizesFor("gc", build.Default.GOARCH),
		Importer:  knownImports{before, u.ImportMap},
		Error: func(err error) {
			if first == nil && !strings.Contains(err.Error(), errNewImport.Error()) {
				first = err
			}
		},
	}
	config.Check(u.ImportPath, fset, files, nil)
	return first
}

// errNewImport stands for a package that a fix imports. go vet has not
// built it for us, and the type checker takes its uses on trust.
var errNewImport = errors.New("imported by a fix")

type knownImports struct {
	by    *types.Package
	paths map[string]string
}

func (k knownImports) Import(path string) (*types.Package, error) {
	for _, p := range k.by.Imports() {
		if p.Path() == k.paths[path] {
			return p, nil
		}
	}
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	return nil, errNewImport
}
