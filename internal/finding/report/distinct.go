package report

import (
	"cmp"
	"go/token"
	"slices"
)

// Distinct keeps one finding for each defect, in the order of their positions.
// An earlier finding wins over a later one, and any finding over a strict one.
func Distinct(findings []Finding) []Finding {
	var kept []Finding
	claimed := map[token.Pos]bool{}
	for _, strict := range []bool{false, true} {
		for _, f := range findings {
			marks := append([]token.Pos{f.Pos}, f.Defect...)
			if (f.Level == Note) != strict || slices.ContainsFunc(marks, func(p token.Pos) bool { return claimed[p] }) {
				continue
			}
			for _, p := range marks {
				claimed[p] = p.IsValid()
			}
			kept = append(kept, f)
		}
	}
	slices.SortStableFunc(kept, func(a, b Finding) int { return cmp.Compare(a.Pos, b.Pos) })
	return kept
}
