package abandoned

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// carrier is work that is given the request or message whose context the waiter has only put a limit on for itself.
var carrier = judge.Form{
	Name: "carrier",
	Harm: judge.Waste,
	Find: func(f *judge.Function) {
		for _, d := range desertions(f) {
			if d.expired == nil || d.expired.Kind != flow.Derived || d.passesOnExpired() {
				continue
			}
			for _, n := range d.events(lifetime.Works) {
				if slices.ContainsFunc(n.Args, d.carriesParent) {
					d.suspect(n.Site(), n, "is given the context from before the limit was set")
				}
			}
		}
	},
}

// carriesParent reports whether v is the message or request that the parent of the expired context was taken from.
func (d desertion) carriesParent(v *flow.Value) bool {
	if v.Kind == flow.Snapshot && len(v.Args[0].Stores()) == 1 && !v.Holds(d.expired) {
		v = v.Args[0].Stores()[0].Val
	}
	parent := d.expired.Args[0]
	switch {
	case v.Kind != flow.Param, v == parent, !slices.Contains(parent.Owners(), v):
		return false
	case parent.Kind == flow.Field:
		return !models.Of(parent.Name).Has(models.EndsWithCall) // that ends as the waiter returns
	}
	return v.Int > 0 || v.Class == sketch.Struct // a receiver's context is a service's own
}
