package neverstarted

import (
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// A seatedItem is a permit that goes with an item into a table, and that whoever takes the item out gives back.
type seatedItem struct {
	holding
	seatings []*flow.Node
	cleanup  *flow.Node
}

func seatedItems(f *judge.Function) (items []seatedItem) {
	for _, claim := range lifetime.Claims(f.Graph) {
		if claim.Kind > lifetime.Slot || claim.On.Local() || len(claim.Carriers()) > 0 {
			continue
		}
		seatings := lifetime.Filter(claim.Following(), func(n *flow.Node) bool { return seats(n) && flow.Own(claim.Node, n) })
		for _, seating := range seatings {
			if cleanup := cleanupAtRemoval(claim, seating.Home()); cleanup != nil {
				sameTable := func(n *flow.Node) bool { return n.Home() == seating.Home() }
				items = append(items, seatedItem{holding{f, claim}, lifetime.Filter(seatings, sameTable), cleanup})
				break
			}
		}
	}
	return items
}

// seats reports whether n puts something in a map or slice that outlives the call.
func seats(n *flow.Node) bool {
	return strings.HasSuffix(n.Home(), "[]") && n.Val.Kind != flow.Zero && !n.Obj.Local()
}

// cleanupAtRemoval returns the event by which another function gives the claim back as it empties a place in a table, or nil.
func cleanupAtRemoval(claim lifetime.Claim, table string) *flow.Node {
	unseats := func(n *flow.Node) bool {
		return n.Home() == table && n.Val.Kind == flow.Zero || n.Op == flow.Delete && n.Obj.LivesAt(strings.TrimSuffix(table, "[]"))
	}
	events, _ := lifetime.Peers(claim.Graph(), claim.On)
	return lifetime.First(events, func(n *flow.Node) bool {
		if !claim.GivenBack(n) || lifetime.Any(n.Graph().Nodes, claim.Retaken) {
			return false
		}
		return lifetime.Above(n, unseats) != nil || lifetime.AnyBelow(n, unseats)
	})
}

// detours returns the ways on which the function keeps the permit, and leaves with the item in no table.
func (i seatedItem) detours() []detour {
	if lifetime.Any(i.claim.OwnReturns(), func(n *flow.Node) bool { return n.Deferred != nil }) {
		return nil // a deferred function settles who has the permit
	}
	settles := lifetime.At(func(n *flow.Node) bool {
		return slices.Contains(i.seatings, n) || n.Op == flow.Send || i.mayGiveBack(n) || n.Op == flow.Spawn
	})
	return slices.DeleteFunc(detours(i.claim.Held(), i.seatings, i.showsLeak, settles), findsNoSeat)
}

// findsNoSeat reports whether a detour needs a search for a free place to run out, which the permit is there to rule out.
func findsNoSeat(d detour) bool {
	isCounter := func(v *flow.Value) bool { return v.Kind == flow.More || v.Counts() }
	test := d.fork.Obj
	return d.fork.Op == flow.Assume && (isCounter(test) || test.Kind == flow.Compare && slices.ContainsFunc(test.Args, isCounter))
}
