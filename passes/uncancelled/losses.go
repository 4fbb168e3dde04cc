package uncancelled

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
)

// losses are the ways in which a function neither calls a cancel function nor hands it on.
type losses struct {
	discarded  bool       // all other losses follow from that, and are left out
	witness    *flow.Path // of the discard; nil if it is one of many
	repeat     *flow.Path // that comes round to the making again
	overwrites []loss
	returns    []loss
}

// A loss is the point at which a path lets go of a cancel function.
type loss struct {
	at    *flow.Path
	whole *flow.Path // on to the end of the task, or to the next making
}

func (l losses) any() bool {
	return l.discarded || l.repeat != nil || len(l.overwrites)+len(l.returns) > 0
}

func (d *derivation) findLosses() (l losses) {
	if !d.isOwnJob() {
		return l
	}
	if d.isDiscarded() {
		if d.amongMany && len(d.f.All(flow.Cancel)) == 0 {
			return losses{discarded: true}
		}
		witness := d.onward(flow.From(d.Node))
		return losses{discarded: witness != nil, witness: witness}
	}
	reached := map[*flow.Node]bool{}
	flow.From(d.Node).Find(func(p *flow.Path) flow.Verdict {
		switch {
		case d.settles(p), d.defers(p) && d.Loop == nil:
			return flow.Stop
		case p.Node == d.Node:
			if l.repeat == nil && d.isLost(p) {
				l.repeat = p
			}
			return flow.Stop
		case !d.leavesScope(p) && !d.overwrites(p):
			return flow.Go
		case reached[p.Node]:
			return flow.Stop
		}
		whole := d.onward(p)
		if reached[p.Node] = whole != nil; whole == nil {
			return flow.Stop
		}
		if p.Op == flow.Return {
			l.returns = append(l.returns, loss{p, whole})
		} else {
			l.overwrites = append(l.overwrites, loss{p, whole})
		}
		return flow.Stop
	})
	if d.Loop != nil {
		l.returns = slices.DeleteFunc(l.returns, func(ret loss) bool { return d.isLoopsLoss(ret.at, l.repeat != nil) })
	}
	return l
}

// onward returns the shortest continuation of a path by which the context is lost for good, or nil.
func (d *derivation) onward(p *flow.Path) (lost *flow.Path) {
	return p.Find(func(q *flow.Path) flow.Verdict {
		switch {
		case d.settles(q):
			return flow.Stop
		case d.isLost(q):
			return flow.Hit
		case q.Node == d.Node:
			return flow.Stop
		}
		return flow.Go
	})
}

// isLost reports whether a path that has not settled the context has come to where nothing will.
func (d *derivation) isLost(p *flow.Path) bool {
	switch {
	case p.Node != d.Node:
		return lifetime.IsExit(p)
	case d.isCancelledByNextPass():
		return false
	case d.isEndless(p):
		return true
	}
	return d.deferral(p) == nil && !d.isCoveredAfterLoop(p)
}

// isLoopsLoss reports whether a return is no site of its own: the cancel was deferred, or an earlier pass has lost it already.
func (d *derivation) isLoopsLoss(ret *flow.Path, repeats bool) bool {
	return ret.Last(func(p *flow.Path) bool {
		return d.defers(p) || repeats && p.Op == flow.Again && p.Loop.Contains(d.Node)
	}) != nil
}

// leavesScope reports whether the path returns from its task, or from a literal or helper that has the cancel function to itself.
func (d *derivation) leavesScope(p *flow.Path) bool {
	if p.Ends() {
		return true
	}
	return p.Op == flow.Return && p.Frame == ownFrame(d.Node) && p.Local() && !p.Passes(d.letsOut)
}

// letsOut reports whether n puts the cancel function anywhere but in a variable of the call that has made it.
func (d *derivation) letsOut(n *flow.Node) bool {
	switch {
	case !n.Carries(d.cancel):
		return false
	case n.Op == flow.Return:
		return n.Frame == ownFrame(d.Node)
	case n.Op == flow.Store:
		return !n.Obj.Root().Frame.Inside(ownFrame(d.Node))
	}
	return true
}

// lastBranch returns the last choice on a path that the user's own code shows, or nil.
func lastBranch(p *flow.Path) *flow.Node {
	if q := p.Last(func(q *flow.Path) bool { return lifetime.Branches(q.Node) && q.Frame.Own && q.Local() }); q != nil {
		return q.Node
	}
	return nil
}
