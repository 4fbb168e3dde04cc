package stillinuse

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// nextCall is a method that returns while the work still reads into a buffer in its receiver, which the next call will use.
var nextCall = judge.Form{
	Name: "nextcall",
	Harm: judge.Race,
	Find: func(f *judge.Function) {
		taken := func(p *flow.Path) []*flow.Value { return leftToCaller(p, sketch.Pointer) }
		for _, c := range conflicts(f, taken, readsIntoField) {
			if !c.reuse.Passes(lifetime.Acts) { // else it may have ended the read, or retired the buffer
				c.suspect(f, "the next call uses a buffer that the work can still read into")
			}
		}
	},
}

// readsIntoField reports whether n, which every call of a method starts anew and without a lock, fills a buffer of its owner.
func readsIntoField(n *flow.Node, owner *flow.Value) bool {
	if !n.Model.Has(models.Reads) || len(n.Args) < 2 {
		return false
	}
	if !slices.Contains(n.Args[1].Owners()[1:], owner) {
		return false
	}
	return lifetime.Above(n, synchronises) == nil && lifetime.Above(n.Task.Origin, lifetime.ReadsState) == nil
}
