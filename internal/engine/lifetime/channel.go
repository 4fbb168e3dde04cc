package lifetime

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// Capacity returns the size of the buffer of a channel that was made in sight.
func Capacity(ch *flow.Value) (size int64, known bool) {
	if ch.Kind != flow.Channel {
		return 0, false
	}
	return ch.Args[0].Constant()
}

// Unbuffered reports whether a channel is known to have no buffer.
func Unbuffered(ch *flow.Value) bool {
	size, known := Capacity(ch)
	return known && size == 0
}

// Made returns the channels that ch may be, or nil unless the package makes them all.
func Made(g *flow.Graph, ch *flow.Value) []*flow.Value {
	if ch.Kind == flow.Channel {
		return []*flow.Value{ch}
	}
	var made []*flow.Value
	for _, home := range ch.Homes() {
		for _, n := range Stores(g, home) {
			if n.Val.Kind != flow.Zero {
				if n.Val.Kind != flow.Channel {
					return nil
				}
				made = append(made, n.Val)
			}
		}
	}
	return made
}

// Peers returns the events on the channel, group or permit v, and whether
// there can be no others. For what lives in a field they span the package.
func Peers(g *flow.Graph, v *flow.Value) (events []*flow.Node, all bool) {
	found := flow.Remember(g, peersOf{v}, func() (found peers) {
		found.events, found.all = findPeers(g, v)
		return found
	})
	return slices.Clip(found.events), found.all
}

type (
	peersOf struct{ *flow.Value }
	peers   struct {
		events []*flow.Node
		all    bool
	}
)

func findPeers(g *flow.Graph, v *flow.Value) (events []*flow.Node, all bool) {
	events = Filter(g.On(v), func(n *flow.Node) bool { return n.Op >= flow.Close })
	if v.Local() && !Escapes(g, v.Root()) && (v.Kind != flow.FieldAddr || !Escapes(g, v)) {
		return events, true
	}
	homes := v.Homes()
	all = len(homes) == 1
	for _, home := range homes {
		more, complete := g.Package.Events(home)
		all = all && complete && !slices.ContainsFunc(more, func(n *flow.Node) bool {
			return n.Home() == home && n.Val.Class == sketch.Chan && n.Val.Kind != flow.Channel
		})
		events = append(events, Filter(more, func(n *flow.Node) bool { return n.Op >= flow.Close && n.Graph().Func != g.Func })...)
	}
	return events, all
}

// Stops reports whether an arm sees a request to stop: the end of a context, or
// the close of a channel that nothing sends on.
func Stops(arm *flow.Node) bool {
	if arm.Context() != nil {
		return Expires(arm)
	}
	if arm.Op != flow.Recv || arm.Flags&sketch.Unused == 0 || arm.Flags&sketch.Ranged != 0 || arm.Timed() {
		return false
	}
	sources := Sources(arm.Graph(), arm.Obj)
	if len(sources) > 0 && !slices.ContainsFunc(sources, func(ch *flow.Value) bool { return ch.Kind != flow.Done }) {
		return true
	}
	events, all := Peers(arm.Graph(), arm.Obj)
	if homes := arm.Obj.Homes(); !all && len(homes) == 1 {
		events = append(events, arm.Graph().Package.Signals(homes[0])...)
	}
	return slices.ContainsFunc(events, Is(flow.Close)) && !slices.ContainsFunc(events, Is(flow.Send)) && !slices.ContainsFunc(events, isRenewed)
}

// isRenewed reports whether n closes a channel that its function also replaces, as a broadcast does.
func isRenewed(n *flow.Node) bool {
	return n.Op == flow.Close && slices.ContainsFunc(n.Graph().All(flow.Store), func(store *flow.Node) bool {
		return !store.Obj.Local() && store.Val.Kind == flow.Channel && store.Val != n.Obj && n.Obj.LivesAt(store.Home())
	})
}

// MayHaveRoom reports whether a channel is not known to be without a buffer.
func MayHaveRoom(g *flow.Graph, ch *flow.Value) bool {
	made := Made(g, ch)
	return len(made) == 0 || slices.ContainsFunc(made, func(ch *flow.Value) bool { return !Unbuffered(ch) })
}
