package report

import (
	"cmp"
	"go/token"
	"slices"
)

type site struct{ pos, concerns token.Pos }

func (f Finding) site() site { return site{f.Pos, f.Concerns} }

// Distinct keeps one finding for each site, and leaves each defect to one rule. It sorts them by position.
// An earlier finding wins over a later one, and any finding over a note.
func Distinct(findings []Finding) []Finding {
	var kept []Finding
	sites := map[site]int{} // in kept
	owners := map[token.Pos]string{}
	for _, notes := range []bool{false, true} {
		for _, f := range findings {
			if (f.Level == Note) != notes {
				continue
			}
			if i, taken := sites[f.site()]; taken {
				// A helper is seen from each of its callers, and one may have more evidence.
				if kept[i].Form == f.Form && kept[i].Level < f.Level {
					kept[i] = f
				}
				continue
			}
			marks := slices.DeleteFunc(append([]token.Pos{f.Pos}, f.Defect...), func(p token.Pos) bool { return !p.IsValid() })
			if slices.ContainsFunc(marks, func(p token.Pos) bool { return cmp.Or(owners[p], f.Rule) != f.Rule }) {
				continue
			}
			for _, p := range marks {
				owners[p] = f.Rule
			}
			sites[f.site()], kept = len(kept), append(kept, f)
		}
	}
	slices.SortStableFunc(kept, func(a, b Finding) int { return cmp.Compare(a.Pos, b.Pos) })
	return kept
}

// Lines holds, for each rule, the lines that its findings point at or pass through.
// A traced form says nothing on one of them, since that would be the same defect again.
type Lines[Line comparable] map[ruleLine[Line]]bool

type ruleLine[Line comparable] struct {
	rule string
	line Line
}

// Add notes a line of a finding, unless that is a note, which must not hide anything.
func (l Lines[Line]) Add(rule string, level Level, line Line) {
	if level > Note {
		l[ruleLine[Line]{rule, line}] = true
	}
}

// Has reports whether a rule has a finding on the line.
func (l Lines[Line]) Has(rule string, line Line) bool { return l[ruleLine[Line]{rule, line}] }
