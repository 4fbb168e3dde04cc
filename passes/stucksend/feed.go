package stucksend

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// feed is a loop that ends with its context, apart from a bare send on a channel that a getter gives to its consumer.
var feed = judge.Form{
	Name: "feed",
	Harm: judge.Leak,
	Find: func(f *judge.Function) {
		for _, send := range lifetime.Filter(f.All(flow.Send), isBareInLoop) {
			stop := stopBefore(send)
			if stop == nil || !isOnlyGivenOut(f.Graph, send.Obj) {
				continue
			}
			name := f.Subject(send, "the channel")
			f.Suspect(send.Pos(), "the send on %s blocks for ever if its consumer leaves when %s", name, f.Expiry(stop)).
				Step(stop, "the loop is meant to end here").Step(send, "but this waits only for the consumer").
				Advise("send in a select that also waits for the context").
				Needs(f.GivesUp(stop, judge.AtAll), f.Repeats(stop.Task.Entry))
		}
	},
}

func isBareInLoop(send *flow.Node) bool {
	return send.Frame.Own && send.Loop != nil && len(send.Obj.Homes()) == 1 && lifetime.Alone(send)
}

// stopBefore returns the Done case that leaves the loop, of the select in another case of which the send is made; or nil.
func stopBefore(send *flow.Node) *flow.Node {
	return lifetime.First(lifetime.Expiries(send.Graph()), func(arm *flow.Node) bool {
		switch {
		case arm.Context() == nil, arm.Task != send.Task, !arm.Wait.Blocks(), !arm.Wait.Dominates(send):
			return false
		case arm.Wait.Loop == nil, !arm.Wait.Loop.Contains(send):
			return false
		}
		return !arm.Precedes(send) && flow.From(arm).Reach(arm.Wait, nil) == nil
	})
}

// isOnlyGivenOut reports whether a channel with next to no room is read only through an exported getter.
// One that is closed does not count: its consumer may be meant to read until then.
func isOnlyGivenOut(g *flow.Graph, ch *flow.Value) bool {
	home := ch.Homes()[0]
	isChannel := func(v *flow.Value) bool { return v != nil && v.LivesAt(home) }
	isGetter := func(user *flow.Graph) bool {
		return user.IsExported() && lifetime.Any(user.All(flow.Return), func(ret *flow.Node) bool { return ret.Ends() && slices.ContainsFunc(ret.Args, isChannel) })
	}
	drainsOrCloses := func(user *flow.Graph) bool {
		return lifetime.Any(user.Nodes, func(n *flow.Node) bool { return (n.Op == flow.Recv || n.Op == flow.Close) && isChannel(n.Obj) })
	}
	isRoomy := func(made *flow.Value) bool {
		size, known := lifetime.Capacity(made)
		return !known || size > 1
	}
	users, all := g.Package.Users(home)
	if !all || !slices.ContainsFunc(users, isGetter) || slices.ContainsFunc(users, drainsOrCloses) {
		return false
	}
	made := lifetime.Made(g, ch)
	return len(made) > 0 && !slices.ContainsFunc(made, isRoomy)
}
