package revision

import (
	"context"
	"fmt"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/cancellint/cancellint/internal/finding/baseline"
	"github.com/cancellint/cancellint/internal/finding/record"
)

// Had reports, for each of the working tree's findings, whether the base had it at that level or a higher one.
func (b *Base) Had(ctx context.Context, findings []record.Finding) ([]bool, error) {
	m := b.changes.moves()
	for _, file := range m.origins(findings) {
		if slices.ContainsFunc(b.findings, func(f record.Finding) bool { return f.File == file }) {
			continue
		}
		if err := b.search(ctx, file); err != nil {
			return nil, err
		}
	}
	had := make([]bool, len(findings))
	earlier, later := slices.Clone(b.findings), slices.Clone(findings)
	for _, place := range []func(*record.Finding, map[home]bool){byName, byBody} {
		for i := range earlier {
			place(&earlier[i], m.left)
		}
		for i := range later {
			place(&later[i], m.arrived)
		}
		for i, j := range baseline.Pair(earlier, later) {
			had[i] = later[i].Level <= earlier[j].Level
			later[i].Rule, earlier[j].Rule = "taken", "spent" // so that neither pairs again
		}
	}
	return had, nil
}

// A home is a function or package variable in a file. With no name, it is the file itself.
type home struct{ file, name string }

func homeOf(f record.Finding) home { return home{f.File, f.Site.Function} }

// byName has a finding known by its file's path, which outlasts a module's name, or by no file if its function has moved.
func byName(f *record.Finding, moved map[home]bool) {
	if f.Site.File = f.File; moved[homeOf(*f)] {
		f.Site.File = ""
	}
}

// byBody has a finding in a function that may have been renamed known by all the statements around it.
func byBody(f *record.Finding, moved map[home]bool) {
	if moved[homeOf(*f)] {
		f.Site.Function = bodyOf(f.Site)
	}
}

func bodyOf(site record.Site) string { return fmt.Sprint(site.Above, site.Below) }

// moves hold the homes that only one side has. Only findings in these can be the same in
// different homes: a copy is new, and so is a defect like one that was mended elsewhere.
type moves struct{ left, arrived map[home]bool }

func (c changes) moves() moves {
	m := moves{map[home]bool{}, map[home]bool{}}
	for file, content := range c {
		if filepath.Ext(file) != ".go" {
			continue
		}
		now, _ := os.ReadFile(file)
		before, after := declared(content), declared(now)
		for name := range before {
			m.left[home{file, name}] = !after[name]
		}
		for name := range after {
			m.arrived[home{file, name}] = !before[name]
		}
	}
	return m
}

// origins returns the files that have lost a function of the same name as a new one with findings.
func (m moves) origins(findings []record.Finding) []string {
	names, files := map[string]bool{}, map[string]bool{}
	for _, f := range findings {
		if m.arrived[homeOf(f)] && f.Site.Function != "" {
			names[f.Site.Function] = true
		}
	}
	for h, left := range m.left {
		if left && names[h.name] {
			files[h.file] = true
		}
	}
	return slices.Sorted(maps.Keys(files))
}

// declared returns the names of the homes in a file, which is nil if there is none.
func declared(content []byte) map[string]bool {
	if content == nil {
		return nil
	}
	names := map[string]bool{"": true}
	file, _ := parser.ParseFile(token.NewFileSet(), "", content, parser.SkipObjectResolution) // a broken file has no findings
	for _, name := range baseline.Holders(file) {
		names[name] = true
	}
	return names
}
