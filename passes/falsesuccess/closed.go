package falsesuccess

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// closed is a reader that takes a channel which cancellation closes for the end of the data, and reports success.
var closed = judge.Form{
	Name: "closed",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		suspected := map[*flow.Value]bool{}
		for _, expiry := range lifetime.Filter(lifetime.Expiries(f.Graph), endsWithCaller) {
			closing := silentClose(f, expiry)
			if closing == nil || suspected[closing.Obj] {
				continue
			}
			for _, recv := range lifetime.Filter(f.On(closing.Obj), drains) {
				reader := verdict{f, recv, recv.Frame.Owner()}
				isFinite := expiry.Loop != nil && expiry.Loop.Counted
				if !isFinite && len(reader.frame.Func.Results) == 1 {
					continue // an endless feed, of which nothing is gathered, has no other end
				}
				ret := reader.succeedsOnClose()
				if ret == nil || !flow.Own(recv, expiry) {
					continue
				}
				suspected[closing.Obj] = true
				f.Suspect(ret.Pos(), "%s is also closed when %s, so the function can return part of its input with a nil error", f.Subject(recv, "the channel"), f.Expiry(expiry)).
					Step(expiry, "the sender gives up here").Step(closing.Node, "and closes the channel").
					Step(recv, "the reader takes that for the end").Step(ret.Node, "and no error says so").
					Advise("check the context's error after the loop").CausedAt(closing.Site()).
					Along(closing, ret).Needs(f.GivesUp(expiry, judge.MidRun))
			}
		}
	},
}

// endsWithCaller reports whether an expiry is a goroutine's, at the end of a context that the function was given.
func endsWithCaller(expiry *flow.Node) bool {
	return expiry.Task.Mode == flow.Goroutine && expiry.Context() != nil && lifetime.FromCaller(expiry.Context()) != nil
}

// silentClose returns the path on which a sender that gives up closes its channel, having told nobody why; or nil.
func silentClose(f *judge.Function, expiry *flow.Node) *flow.Path {
	closing := flow.From(expiry).Search(lifetime.At(lifetime.Is(flow.Close)), func(p *flow.Path) bool {
		if p.Op == flow.Store {
			return !isUnread(f, p.Node)
		}
		return p.Op == flow.Send || p.Deferred == nil && lifetime.Works(p.Node)
	})
	if closing == nil || !lifetime.Any(f.On(closing.Obj), func(n *flow.Node) bool { return n.Op == flow.Send && n.Task == expiry.Task }) {
		return nil
	}
	return closing
}

// isUnread reports whether a store is to something that stays in the function, where no other task looks at it.
func isUnread(f *judge.Function, store *flow.Node) bool {
	reads := func(n *flow.Node) bool { return n.Task != store.Task && n.Obj == store.Obj }
	staysHere := store.Obj.Local() && !lifetime.Escapes(f.Graph, store.Obj.Root())
	return store.Private() || staysHere && !lifetime.Any(f.All(flow.Read), reads)
}

// drains reports whether n is a bare receive in a loop of a function whose caller gets its error.
func drains(n *flow.Node) bool {
	isBare := n.Op == flow.Recv && len(n.Wait.Arms) == 1 && n.Loop != nil
	return isBare && n.Task.Mode != flow.Goroutine && lifetime.ReturnsError(n.Frame.Owner())
}

// succeedsOnClose returns the path on which a receive finds its channel closed, and nil is returned with no further check; or nil.
func (v verdict) succeedsOnClose() *flow.Path {
	finished := lifetime.First(v.expiry.Next, func(n *flow.Node) bool { return n.Op == flow.Assume && !n.Holds && n.Obj.Kind == flow.Found })
	if finished == nil {
		return nil
	}
	return flow.From(finished).Search(v.returnsNil, func(p *flow.Path) bool {
		return p.Op == flow.Wait || p.Op == flow.Assume || usesContext(p.Node) || v.leaves(p)
	})
}
