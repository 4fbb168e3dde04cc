package baseline

import (
	"cmp"
	"slices"

	"github.com/cancellint/cancellint/internal/finding/record"
)

// New returns the findings that the baseline, which may be nil, does not account for.
func (b *Baseline) New(findings []record.Finding) []record.Finding {
	var fresh []record.Finding
	for i, known := range b.Lists(findings) {
		if !known {
			fresh = append(fresh, findings[i])
		}
	}
	return fresh
}

// Lists reports, for each finding, whether the baseline, which may be nil, accounts for it.
func (b *Baseline) Lists(findings []record.Finding) []bool {
	known := make([]bool, len(findings))
	if b == nil {
		return known
	}
	for i := range match(b.entries, findings) {
		known[i] = true
	}
	b.acceptByLine(findings, known)
	return known
}

// Pair maps the index of each later finding to that of the earlier one that it is, as a baseline would know it.
func Pair(earlier, later []record.Finding) map[int]int {
	entries := map[key][]entry{}
	for i, f := range earlier {
		entries[keyOf(f)] = append(entries[keyOf(f)], entry{keyOf(f), i, neighboursOf(f.Site)})
	}
	return match(entries, later)
}

// match maps the index of each finding that an entry stands for to that entry's twin number.
func match(entries map[key][]entry, findings []record.Finding) map[int]int {
	twins := map[key][]int{}
	for i, f := range findings {
		twins[keyOf(f)] = append(twins[keyOf(f)], i)
	}
	matched := map[int]int{}
	for k, indices := range twins {
		taken := map[int]bool{}
		for _, p := range pairings(entries[k], findings, indices) {
			if _, known := matched[p.finding]; !known && !taken[p.twin] {
				matched[p.finding], taken[p.twin] = p.twin, true
			}
		}
	}
	return matched
}

// A pairing is a finding that an entry may stand for.
type pairing struct{ drift, twin, finding int }

// pairings returns the ways to pair the entries of a key with its findings, likeliest first.
func pairings(entries []entry, findings []record.Finding, indices []int) []pairing {
	var all []pairing
	for _, e := range entries {
		for _, i := range indices {
			if site := findings[i].Site; !e.lieElsewhere(site) {
				all = append(all, pairing{e.drift(site), e.Twin, i})
			}
		}
	}
	slices.SortFunc(all, func(a, b pairing) int {
		return cmp.Or(a.drift-b.drift, a.twin-b.twin, a.finding-b.finding)
	})
	return all
}

// neighbours are the statements on each side of a known finding. They are
// edited too often to be part of its key, but they tell it from a copy.
type neighbours struct {
	Above string `json:"above"`
	Below string `json:"below"`
}

func neighboursOf(site record.Site) (n neighbours) {
	if len(site.Above) > 0 && len(site.Below) > 0 {
		n = neighbours{site.Above[0], site.Below[0]}
	}
	return n
}

// drift counts the statements that have come between the site and the neighbours.
func (n neighbours) drift(site record.Site) int {
	distance := func(side []string, statement string) int {
		if i := slices.Index(side, statement); i >= 0 {
			return i
		}
		return sight
	}
	return distance(site.Above, n.Above) + distance(site.Below, n.Below)
}

// lieElsewhere reports whether both neighbours are on one side of the site, with
// code between them. Then the known finding was mended there, and this is another.
// With nothing between them, its statement has only moved.
func (n neighbours) lieElsewhere(site record.Site) bool {
	if slices.Contains(site.Above, n.Above) && slices.Contains(site.Below, n.Below) {
		return false
	}
	return areApart(site.Above, n.Below, n.Above) || areApart(site.Below, n.Above, n.Below)
}

func areApart(side []string, nearer, further string) bool {
	i := slices.Index(side, nearer)
	return i >= 0 && slices.Index(side[i+1:], further) > 0
}
