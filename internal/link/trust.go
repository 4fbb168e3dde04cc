package link

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// NoticesEndAfter reports whether a call is always followed by a check of its context, or by a slow call under that whose error is passed on.
func (p *Program) NoticesEndAfter(call *Node) bool {
	ctx := call.First(outline.Context)
	return ctx != nil && slices.ContainsFunc(call.Later(), func(later *Node) bool {
		switch {
		case later.Op != outline.Call, later.Has(outline.Go | outline.Defer), !call.alwaysLeadsTo(later):
			return false
		case !p.descends(later.First(outline.Context), ctx):
			return false
		}
		return later.IsCall(models.Err) || later.Has(outline.Escalates) && p.SlowUseBy(later) != nil
	})
}

// alwaysLeadsTo is leadsTo for a step that is under no condition but those which n is under too.
func (n *Node) alwaysLeadsTo(later *Node) bool {
	around := slices.Collect(n.Regions())
	for region := range later.Regions() {
		if !slices.Contains(around, region) {
			return false
		}
	}
	return n.leadsTo(later)
}

// IsOnlyAwaitedInSight reports whether f has callers, all of which are in the program and wait for it.
func (p *Program) IsOnlyAwaitedInSight(f *Func) bool {
	if f.Entry != NoEntry || f.Exported && !p.whole {
		return false
	}
	return len(f.In) > 0 && !slices.ContainsFunc(f.In, func(e *Edge) bool { return e.Mode != Waited })
}
