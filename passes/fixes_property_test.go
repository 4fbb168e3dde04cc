package passes_test

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"go/format"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/passes/internal/randomprogram"
	"github.com/cancellint/cancellint/tools/inprocess"
)

func TestFixesOfTheTestDataAreSound(t *testing.T) {
	program, err := inprocess.Load("testdata", true, "./...", "errors")
	if err != nil {
		t.Fatal(err)
	}
	errors := program.Packages[slices.IndexFunc(program.Packages, func(pkg *packages.Package) bool { return pkg.PkgPath == "errors" })]
	fixes := 0
	for _, pkg := range program.Packages {
		if pkg == errors {
			continue
		}
		pkg.Imports["errors"] = errors // which a fix may import
		v := newVersion(t, func(overlay map[string][]byte) (*inprocess.Unit, error) { return program.Check(pkg, overlay) }, nil)
		for _, f := range v.fixable() {
			v.expectSound(t, f)
			fixes++
		}
		v.expectSound(t, v.fixable()...)
	}
	if t.Logf("%d fixes", fixes); fixes < 50 {
		t.Errorf("only %d findings have a fix", fixes)
	}
}

func TestFixesOfGeneratedProgramsAreSound(t *testing.T) {
	program := loadImports(t, randomprogram.DefectImports...)
	fixed := map[string]int{}
	for seed := *randomSeed; seed < *randomSeed+*randomPrograms; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			v := versionOfSource(t, program, randomprogram.WithDefects(seed))
			all := v.fixable()
			if len(all) < 10 {
				t.Fatalf("only %d findings have a fix in\n%s", len(all), randomprogram.WithDefects(seed))
			}
			for _, f := range all {
				fixed[f.Rule]++
			}
			// A host may apply any of them, in any order.
			random := rand.New(rand.NewPCG(seed, 0))
			random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
			v.expectSound(t, all[0])
			v.expectSound(t, all[:len(all)/2]...)
			v.expectSound(t, all...)
		})
	}
	if t.Logf("fixes: %v", fixed); len(fixed) < 7 && *randomPrograms >= 40 {
		t.Errorf("the programs reach the fixes of too few rules: %v", fixed)
	}
}

// These programs make no sense, so one defect may hide another. Their fixes must still compile.
func TestFixesOfSenselessProgramsCompile(t *testing.T) {
	program := loadImports(t, randomprogram.Imports...)
	for seed := *randomSeed; seed < *randomSeed+*randomPrograms; seed++ {
		v := versionOfSource(t, program, randomprogram.New(seed))
		for name, edits := range v.edits(v.fixable()) {
			if _, err := program.CheckSource(apply(t, v.read(t, name), edits)); err != nil {
				t.Errorf("seed %d: %v", seed, err)
			}
		}
	}
}

// A version is a package with some files replaced, and its findings.
type version struct {
	*inprocess.Unit
	check    func(overlay map[string][]byte) (*inprocess.Unit, error)
	findings []report.Finding
}

func newVersion(t *testing.T, check func(map[string][]byte) (*inprocess.Unit, error), overlay map[string][]byte) version {
	t.Helper()
	unit, err := check(overlay)
	if err != nil {
		t.Fatalf("it does not compile: %v\n%s", err, slices.Collect(maps.Values(overlay)))
	}
	outcome := inspect(t, unit)
	for _, gap := range outcome.Gaps {
		if gap.Panic != "" {
			t.Fatalf("crashed in %s: %s", gap.Func, gap.Panic)
		}
	}
	return version{unit, check, outcome.Findings}
}

func versionOfSource(t *testing.T, program *inprocess.Program, source []byte) version {
	t.Helper()
	return newVersion(t, func(overlay map[string][]byte) (*inprocess.Unit, error) {
		return program.CheckSource(slices.Collect(maps.Values(overlay))[0])
	}, map[string][]byte{"": source})
}

func (v version) fixable() []report.Finding {
	return slices.DeleteFunc(slices.Clone(v.findings), func(f report.Finding) bool { return f.Fix == nil })
}

func (v version) read(t *testing.T, name string) []byte {
	t.Helper()
	content, err := v.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

// An edit replaces the bytes from start up to end.
type edit struct {
	start, end int
	text       string
}

// edits returns those of some fixes by file. As in every host, an edit that two fixes share is made once.
func (v version) edits(findings []report.Finding) map[string][]edit {
	byFile := map[string][]edit{}
	for _, f := range findings {
		for _, e := range f.Fix.TextEdits {
			file := v.Fset.File(e.Pos)
			if next := (edit{file.Offset(e.Pos), file.Offset(e.End), string(e.NewText)}); !slices.Contains(byFile[file.Name()], next) {
				byFile[file.Name()] = append(byFile[file.Name()], next)
			}
		}
	}
	return byFile
}

func apply(t *testing.T, content []byte, edits []edit) (edited []byte) {
	t.Helper()
	done := 0
	for _, e := range slices.SortedStableFunc(slices.Values(edits), func(a, b edit) int { return cmp.Or(a.start-b.start, a.end-b.end) }) {
		if e.start < done {
			t.Fatalf("the edit %q overlaps another in\n%s", e.text, content)
		}
		edited, done = slices.Concat(edited, content[done:e.start], []byte(e.text)), e.end
	}
	return append(edited, content[done:]...)
}

// expectSound makes the fixes of some findings together. The result must compile and keep its
// comments and layout, those findings must be gone, and no other may have come.
func (v version) expectSound(t *testing.T, fixed ...report.Finding) {
	t.Helper()
	if len(fixed) == 0 {
		return
	}
	edits, overlay := v.edits(fixed), map[string][]byte{}
	for name := range edits {
		overlay[name] = apply(t, v.read(t, name), edits[name])
		expectSameLayout(t, name, v.read(t, name), overlay[name])
	}
	after := newVersion(t, v.check, overlay)
	if before, now := comments(v.Files), comments(after.Files); !slices.Equal(before, now) {
		t.Errorf("the comments change, from %d to %d, in\n%s", len(before), len(now), slices.Collect(maps.Values(overlay)))
	}

	known, cured := map[string]bool{}, map[string]bool{}
	for _, f := range v.findings {
		known[v.place(t, f, edits)] = true
	}
	for _, f := range fixed {
		cured[v.place(t, f, edits)+f.Message] = true
	}
	for _, f := range after.findings {
		switch place := after.place(t, f, nil); {
		case cured[place+f.Message]:
			t.Errorf("its fix leaves %s%s\n%s", place, f.Message, overlay[after.Fset.File(f.Pos).Name()])
		case !known[place]:
			t.Errorf("a fix brings %s%s\n%s", place, f.Message, overlay[after.Fset.File(f.Pos).Name()])
		}
	}
}

// place returns a finding's rule, and the line that it is on once the edits are made.
func (v version) place(t *testing.T, f report.Finding, edits map[string][]edit) string {
	at := v.Fset.PositionFor(f.Pos, false)
	for _, e := range edits[at.Filename] {
		if e.end <= at.Offset {
			at.Line += strings.Count(e.text, "\n") - bytes.Count(v.read(t, at.Filename)[e.start:e.end], []byte("\n"))
		}
	}
	return fmt.Sprintf("%s:%d: %s: ", filepath.Base(at.Filename), at.Line, f.Rule)
}

func comments(files []*ast.File) (texts []string) {
	for _, file := range files {
		for _, group := range file.Comments {
			for _, comment := range group.List {
				texts = append(texts, comment.Text)
			}
		}
	}
	slices.Sort(texts)
	return texts
}

// expectSameLayout checks that a file has gained no kind of line end or indentation, and is as tidy as it was.
func expectSameLayout(t *testing.T, name string, before, after []byte) {
	t.Helper()
	traits := map[string]func([]byte) bool{
		"a CRLF":    func(text []byte) bool { return bytes.Contains(text, []byte("\r\n")) },
		"a bare LF": func(text []byte) bool { return bytes.Count(text, []byte("\n")) > bytes.Count(text, []byte("\r\n")) },
		"a tab":     func(text []byte) bool { return bytes.Contains(text, []byte("\t")) },
		"work for gofmt": func(text []byte) bool {
			tidy, err := format.Source(text)
			return err != nil || !bytes.Equal(tidy, text)
		},
	}
	for trait, has := range traits {
		if has(after) && !has(before) {
			t.Errorf("%s has gained %s:\n%s", name, trait, after)
		}
	}
}
