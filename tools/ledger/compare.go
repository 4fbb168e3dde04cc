package main

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// A comparison sets saved output beside the ledger.
type comparison struct {
	pairs  []pair     // the rows of the repositories that were run
	came   []*finding // in no row
	notRun []string   // repositories with rows and no output
}

// A pair is a row and its finding, which is nil if that has gone.
type pair struct {
	*row
	finding *finding
}

func (p pair) levelNow() string {
	if p.finding == nil {
		return gone
	}
	return p.finding.Level
}

func compare(rows []*row, saved output) *comparison {
	c := new(comparison)
	for _, r := range rows {
		if _, ran := saved[strings.ToLower(r.repository)]; ran {
			c.pairs = append(c.pairs, pair{row: r})
		} else if !slices.Contains(c.notRun, r.repository) {
			c.notRun = append(c.notRun, r.repository)
		}
	}

	// A finding belongs to one row, and a row at its very place has the first claim.
	claimed := map[*finding]bool{}
	for _, matches := range []func(*row, *finding) bool{isAt, hasMovedFrom} {
		for i, p := range c.pairs {
			if p.finding != nil {
				continue
			}
			candidates := slices.DeleteFunc(slices.Clone(saved[strings.ToLower(p.repository)]), func(f *finding) bool {
				return claimed[f] || f.Rule != p.rule || !matches(p.row, f)
			})
			if len(candidates) > 0 {
				c.pairs[i].finding = slices.MinFunc(candidates, highestFirst)
				claimed[c.pairs[i].finding] = true
			}
		}
	}

	for _, repository := range slices.Sorted(maps.Keys(saved)) {
		for _, f := range saved[repository] {
			if !claimed[f] {
				c.came = append(c.came, f)
			}
		}
	}
	slices.SortStableFunc(c.came, highestFirst)
	return c
}

func isAt(r *row, f *finding) bool { return f.place == r.place }

func hasMovedFrom(r *row, f *finding) bool {
	return f.File == r.place.File && slices.Contains(f.Steps, r.place)
}

func highestFirst(a, b *finding) int {
	return cmp.Compare(slices.Index(levels, a.Level), slices.Index(levels, b.Level))
}

// apply gives the rows their findings' levels and forms. A row keeps the place at which it was read.
func (c *comparison) apply() {
	for _, p := range c.pairs {
		p.level = p.levelNow()
		if p.finding != nil {
			p.form = cmp.Or(p.finding.Form, noForm)
		}
	}
}
