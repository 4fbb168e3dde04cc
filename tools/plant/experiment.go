package main

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/tools/inprocess"
)

// An experiment says where to plant, and how much.
type experiment struct {
	dir      string
	patterns []string
	tests    bool
	seed     uint64
	max      int
}

// A stratum is a group of plants that is sampled and counted by itself.
type stratum struct {
	kind  string
	files string // "code" or "test"
}

// A plant is a site with what is needed to find its function in another version of the package.
type plant struct {
	stratum
	pkg        *packages.Package
	at         token.Position
	function   string
	file, decl int // indices
	edits      []edit
}

// A result is a plant and the rules that have gained a finding by it.
type result struct {
	plant
	byDefault, underStrict []string
}

func (e experiment) run() ([]result, error) {
	root, err := filepath.Abs(e.dir)
	if err != nil {
		return nil, err
	}
	program, err := inprocess.Load(root, e.tests, e.patterns...)
	if err != nil {
		return nil, err
	}
	var plants []plant
	for _, pkg := range program.Packages {
		if unit, err := program.Check(pkg, nil); err != nil {
			log.Printf("skipping %s: %v", pkg.ID, err)
		} else {
			plants = append(plants, survey(pkg, unit)...)
		}
	}
	random := rand.New(rand.NewPCG(e.seed, 0))
	random.Shuffle(len(plants), func(i, j int) { plants[i], plants[j] = plants[j], plants[i] })

	var results []result
	planted := map[stratum]int{}
	b := bench{program, map[*packages.Package]*version{}}
	for _, p := range plants {
		if planted[p.stratum] == e.max {
			continue
		}
		r, err := b.try(p)
		if err != nil {
			log.Printf("not counted: %s at %s: %v", p.kind, p.at, err)
			continue
		}
		if relative, err := filepath.Rel(root, r.at.Filename); err == nil {
			r.at.Filename = filepath.ToSlash(relative)
		}
		results = append(results, r)
		planted[p.stratum]++
	}
	slices.SortFunc(results, func(a, b result) int {
		return cmp.Or(cmp.Compare(a.at.Filename, b.at.Filename), cmp.Compare(a.at.Offset, b.at.Offset), cmp.Compare(a.kind, b.kind))
	})
	return results, nil
}

// A bench tries plants, and remembers what each package gives without them.
type bench struct {
	program   *inprocess.Program
	originals map[*packages.Package]*version
}

// A version is a package's syntax and findings.
type version struct {
	files    []*ast.File
	findings []report.Finding
}

func (b bench) try(p plant) (result, error) {
	source, err := os.ReadFile(p.at.Filename)
	if err != nil {
		return result{}, err
	}
	after, err := b.inspect(p.pkg, map[string][]byte{p.at.Filename: apply(source, p.edits)})
	if err != nil {
		return result{}, err
	}
	if b.originals[p.pkg] == nil {
		if b.originals[p.pkg], err = b.inspect(p.pkg, nil); err != nil {
			return result{}, err
		}
	}
	before := b.originals[p.pkg]
	return result{p, gained(before.rules(p, false), after.rules(p, false)), gained(before.rules(p, true), after.rules(p, true))}, nil
}

func (b bench) inspect(pkg *packages.Package, overlay map[string][]byte) (*version, error) {
	unit, err := b.program.Check(pkg, overlay)
	if err != nil {
		return nil, fmt.Errorf("does not compile: %w", err)
	}
	outcome, err := unit.Inspect()
	if err != nil {
		return nil, err
	}
	for _, gap := range outcome.Gaps {
		log.Printf("%s was not analysed\n%s", gap.Func, gap.Panic)
	}
	return &version{unit.Files, outcome.Findings}, nil
}

// rules returns the rule of each finding that is in the plant's function, or has a path through it.
func (v *version) rules(p plant, strict bool) (rules []string) {
	decl := v.files[p.file].Decls[p.decl]
	inside := func(pos token.Pos) bool { return decl.Pos() <= pos && pos < decl.End() }
	for _, f := range v.findings {
		passesThrough := slices.ContainsFunc(f.Steps, func(step report.Step) bool { return inside(step.Pos) })
		if (inside(f.Pos) || passesThrough) && (strict || f.Level > report.Note) {
			rules = append(rules, f.Rule)
		}
	}
	return rules
}

func gained(before, after []string) []string {
	for _, rule := range before {
		if i := slices.Index(after, rule); i >= 0 {
			after = slices.Delete(after, i, i+1)
		}
	}
	return after
}

func filesOf(name string) string {
	if strings.HasSuffix(name, "_test.go") {
		return "test"
	}
	return "code"
}
