package govet

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/promise"
	"github.com/cancellint/cancellint/internal/finding/record"
)

// take adds a record to the result.
func (j *job) take(unit record.Unit) {
	p, asked := j.owed[unit.ID]
	j.takeOutline(unit, p)
	for _, match := range unit.Models {
		j.takeMatch(match)
	}
	for _, g := range unit.Gaps {
		switch {
		case asked:
			g.File = p.resolve(g.File)
		case g.Panic != "": // a crash in a dependency has cost facts
			g.File = path.Join(unit.Package, filepath.ToSlash(g.File))
		default:
			continue
		}
		j.Gaps = append(j.Gaps, g)
	}
	if !asked {
		return
	}
	for _, f := range unit.Findings {
		switch {
		case !j.Tests && strings.HasSuffix(f.File, "_test.go"):
		case f.Hearing != nil:
			j.pending = append(j.pending, p.place(f))
		default:
			j.Findings = append(j.Findings, p.place(f))
		}
	}
	if !j.seen[unit.ID] {
		j.seen[unit.ID] = true
		if j.isDone(p) {
			j.Packages++
			j.Progress(j.Packages, j.total)
		}
	}
}

// takeMatch keeps the same word on a model in whatever order the records come. A package's copies can differ, as by its tests.
func (r *run) takeMatch(match promise.Match) {
	if known, seen := r.Matches[match.Function]; !seen || outranks(match, known) {
		r.Matches[match.Function] = match
	}
}

func outranks(a, b promise.Match) bool {
	if a.Found != b.Found {
		return a.Found
	}
	return a.Problem < b.Problem
}

// place completes the file names of a finding in the package.
func (p *pkg) place(f record.Finding) record.Finding {
	name := func(file string) string {
		return path.Join(cmp.Or(p.alias, p.ImportPath), filepath.ToSlash(original(file)))
	}
	f.Identity.File, f.Site.File = name(f.File), name(f.File)
	for i, other := range f.Others {
		f.Others[i].File = name(other.File)
	}
	f.File = p.resolve(f.File)
	if f.Cause != nil {
		f.Cause.File = p.resolve(f.Cause.File)
	}
	for i := range f.Steps {
		f.Steps[i].File = p.resolve(f.Steps[i].File)
	}
	if !p.isUsers() {
		f.Fix = nil
	}
	if f.Fix != nil {
		f.Fix.File = p.resolve(f.Fix.File)
	}
	return f
}

func (p *pkg) resolve(file string) string {
	if file = original(file); filepath.IsAbs(file) {
		return file
	}
	return filepath.Join(p.Dir, file)
}

// sort also removes repeats: a package is analysed again for each test that it is compiled into.
func (r *run) sort() {
	r.Findings = record.Sorted(r.Findings)
	compare := func(a, b record.Gap) int {
		return cmp.Or(cmp.Compare(a.Func, b.Func), cmp.Compare(fileOf(a), fileOf(b)), cmp.Compare(a.Line, b.Line))
	}
	slices.SortFunc(r.Gaps, compare)
	r.Gaps = slices.CompactFunc(r.Gaps, func(a, b record.Gap) bool { return compare(a, b) == 0 })
}

// fileOf leaves out the directory of a crash, which a dependency's record spells as an import path.
func fileOf(g record.Gap) string {
	if g.Panic != "" {
		return filepath.Base(g.File)
	}
	return g.File
}
