package passes

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
)

// checkClosedOnExpiry reports a reader that takes a channel closed on cancellation for the end of the data.
func (c *checker) checkClosedOnExpiry(expiry *flow.Node) {
	ctx := expiry.Context()
	if ctx == nil || lifetime.FromCaller(ctx) == nil {
		return
	}
	closing := flow.From(expiry).Search(at(lifetime.Is(flow.Close)), func(p *flow.Path) bool {
		return p.Op == flow.Send || p.Op == flow.Store && !c.isUnread(p.Node) || lifetime.Works(p.Node) && p.Deferred == nil
	})
	if closing == nil || !anyOf(expiry.Task.Nodes, func(n *flow.Node) bool { return n.Op == flow.Send && n.Obj.MayBe(closing.Obj) }) {
		return
	}
	for _, recv := range c.All(flow.Recv) {
		frame := recv.Frame.Owner()
		results := frame.Func.Results
		if recv.Task.Mode == flow.Goroutine || recv.Loop == nil || !recv.Obj.MayBe(closing.Obj) {
			continue
		}
		if len(recv.Wait.Arms) > 1 || !lifetime.ReturnsError(frame) || !flow.Own(recv, expiry) {
			continue
		}
		v := verdict{c, recv, frame}
		finished := lifetime.First(recv.Next, func(n *flow.Node) bool {
			return n.Op == flow.Assume && !n.Holds && n.Obj.Kind == flow.Found
		})
		if finished == nil || len(results) == 1 && (expiry.Loop == nil || !expiry.Loop.Counted) {
			continue
		}
		ret := flow.From(finished).Search(v.returnsNil, func(p *flow.Path) bool {
			return p.Op == flow.Wait || p.Op == flow.Assume || len(lifetime.Uses(p.Node)) > 0 || v.leaves(p)
		})
		if ret != nil {
			c.report(ret.Pos(), "%s is also closed when %s, so the function can return part of its input with a nil error", c.subject(recv, "the channel"), c.cause(expiry)).
				step(expiry, "the sender gives up here").step(closing.Node, "and closes the channel").
				step(recv, "the reader takes that for the end").step(ret.Node, "and no error says so").
				advise("check the context's error after the loop").strictIf(c.InTest)
		}
	}
}

// isUnread reports whether a store is to something that stays in the function, where no other task looks at it.
func (c *checker) isUnread(store *flow.Node) bool {
	reads := func(n *flow.Node) bool { return n.Task != store.Task && n.Obj == store.Obj }
	return store.Private() || store.Obj.Local() && !lifetime.Escapes(c.Graph, store.Obj.Root()) && !anyOf(c.All(flow.Read), reads)
}
