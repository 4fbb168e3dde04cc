package baseline

import (
	"maps"
	"path"
	"strings"

	"github.com/cancellint/cancellint/internal/finding/record"
)

// LoosePackage is the go command's name for the package of the files on its command line.
const LoosePackage = "command-line-arguments"

// acceptByLine marks the findings that lines of version 1 account for, one for each line.
//
// Such a line names the place at which its release reported the finding. A
// later one may report it elsewhere, with that place as its cause or a step.
func (b *Baseline) acceptByLine(findings []record.Finding, known []bool) {
	if len(b.lines) == 0 {
		return
	}
	// A finding that version 2 accepts uses up its line too, or a merge of the two would leave one to spare.
	var listed, unlisted []int
	for i := range findings {
		if known[i] {
			listed = append(listed, i)
		} else {
			unlisted = append(unlisted, i)
		}
	}
	a := allotment{findings, maps.Clone(b.lines), map[record.Identity][]int{}}
	var moved []int
	for _, i := range append(listed, unlisted...) {
		if a.takeOwnLine(i) {
			known[i] = true
		} else {
			moved = append(moved, i)
		}
	}
	for _, i := range moved {
		if a.takeOtherLine(i, map[record.Identity]bool{}) {
			known[i] = true
		}
	}
}

// An allotment shares out the lines among the findings.
type allotment struct {
	findings []record.Finding
	room     map[record.Identity]int   // the lines that no finding has as its own
	guests   map[record.Identity][]int // the findings that hold those
}

func (a allotment) takeOwnLine(i int) bool {
	for _, id := range spellings(a.findings[i], a.findings[i].Identity) {
		if a.room[id] > 0 {
			a.room[id]--
			return true
		}
	}
	return false
}

// takeOtherLine may send a finding that holds a line on to another, so that as many as possible get one.
func (a allotment) takeOtherLine(i int, tried map[record.Identity]bool) bool {
	for _, id := range spellings(a.findings[i], a.findings[i].Others...) {
		if tried[id] {
			continue
		}
		tried[id] = true
		if len(a.guests[id]) < a.room[id] {
			a.guests[id] = append(a.guests[id], i)
			return true
		}
		for seat, guest := range a.guests[id] {
			if a.takeOtherLine(guest, tried) {
				a.guests[id][seat] = i
				return true
			}
		}
	}
	return false
}

// spellings returns the identities of a finding's places. Those in
// a file that was named on the command line have its real package too.
func spellings(f record.Finding, ids ...record.Identity) (all []record.Identity) {
	for _, id := range ids {
		all = append(all, id)
		if name, loose := strings.CutPrefix(id.File, LoosePackage+"/"); loose {
			id.File = path.Join(path.Dir(f.Site.File), name)
			all = append(all, id)
		}
	}
	return all
}
