package flow

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// A Path is one way to a node, with what the way there has settled.
type Path struct {
	*Node
	Before *Path
	view

	unmerged *Path // the same path, before a crowded search took facts from it
}

// maxInformers bounds the dominators from which a path learns as it starts. It loses no path, and
// one that contradicts a test further up has an Unrelated doubt.
const maxInformers = 200

// From returns the path that starts at n, knowing what every way to n knows.
func From(n *Node) *Path {
	p := &Path{Node: n, view: view{at: n}}
	var overwritten []*Value
	for d, steps := n, 0; d != nil && steps < maxInformers; d, steps = d.informer, steps+1 {
		if d.overwritesShared() {
			overwritten = append(overwritten, d.Obj)
		}
		switch d.Op {
		case Assume:
			stillHolds := !d.Obj.mutable || d.Loop == n.Loop && d.Task == n.Task && !slices.ContainsFunc(overwritten, d.Obj.reads)
			other := implied(d.Obj)
			isAsked := d.Obj.lastUse > n.ID || other != nil && other.lastUse > n.ID
			if isAsked && stillHolds && p.fact(d.Obj).truth == Maybe {
				p.assume(d)
			}
		case Head, Enter:
		default:
			p.notice(d)
		}
		for _, c := range d.sets {
			if !c.of.looping && c.of.lastUse > n.ID {
				p.learn(c.of, func(f *fact) { f.is = c.is })
			}
		}
	}
	return p
}

// informs reports whether a path can learn anything at n.
func (n *Node) informs() bool {
	switch n.Op {
	case Assume, Recv, Cancel, Close, Join:
		return true
	}
	return len(n.sets) > 0 || n.overwritesShared()
}

// overwritesShared reports whether n assigns a variable that other tasks assign too. All reads of such a one give the same Content.
func (n *Node) overwritesShared() bool {
	return n.Op == Store && (n.Obj.volatile || n.Obj.Root().volatile)
}

// reads reports whether v is worked out from what addr holds.
func (v *Value) reads(addr *Value) bool {
	return v.mutable && v.DependsOn(func(from *Value) bool { return from.Kind == Content && from.Args[0] == addr })
}

// Supposing returns p with the knowledge that a context has ended or a channel is closed.
func (p *Path) Supposing(ended *Value) *Path {
	q := *p
	q.learn(ended, func(f *fact) { f.ended = true })
	return &q
}

// Granting returns p with the knowledge that v is other than zero, or that it is not.
func (p *Path) Granting(v *Value, truth Truth) *Path {
	q := *p
	q.learn(v, func(f *fact) { f.truth = truth })
	return &q
}

// Passes reports whether pick picks a node on the path.
func (p *Path) Passes(pick func(*Node) bool) bool {
	return p.Last(func(q *Path) bool { return pick(q.Node) }) != nil
}

// Nodes returns the nodes on the path, in order.
func (p *Path) Nodes() []*Node {
	var nodes []*Node
	for ; p != nil; p = p.Before {
		nodes = append(nodes, p.Node)
	}
	slices.Reverse(nodes)
	return nodes
}

// Last returns the latest point on the path that pick picks, or nil.
func (p *Path) Last(pick func(*Path) bool) *Path {
	for p != nil && !pick(p) {
		p = p.Before
	}
	return p
}

// Departure returns the point at which the path has left its task's function, or nil.
func (p *Path) Departure() *Path { return p.Last(func(q *Path) bool { return q.Ends() }) }

// to extends p by one node, unless what it knows rules that out.
func (p *Path) to(n *Node) *Path {
	n.Graph().spend(costOfPath + len(p.facts))
	if !p.allows(n) {
		return nil
	}
	q := &Path{Node: n, Before: p, view: view{n, p.facts}}
	if n.Op == Assume {
		q.assume(n)
	}
	q.notice(n)
	if n.overwritesShared() {
		q.overwrite(n)
	}
	if n.Op == Again || n.Op == Enter {
		q.carry(p.view)
	} else {
		for _, c := range n.sets {
			if c.of.lastUse > n.ID {
				is, stale, truth := q.Value(c.is), q.fact(c.is).stale, q.fact(c.is).truth
				q.learn(c.of, func(f *fact) { *f = fact{of: c.of, is: is, truth: truth, stale: stale} })
			}
		}
	}
	if n.Op != Again {
		q.forget(func(f fact) bool { return f.of.lastUse < n.ID && !f.ended })
	}
	return q
}

// overwrite forgets what a shared variable held. If it now holds an error, nobody is taken to clear that.
func (p *Path) overwrite(store *Node) {
	fails := store.Val.Class == sketch.Error && p.Truth(store.Val) == Yes
	p.forget(func(f fact) bool { return f.of.reads(store.Obj) })
	if held := store.Obj.content; fails && held != nil {
		p.learn(held, func(f *fact) { f.truth = Yes })
	}
}

func (p *Path) allows(n *Node) bool {
	switch n.Op {
	case Assume:
		return p.Truth(n.Obj) != truthOf(!n.Holds)
	case Default:
		return !slices.ContainsFunc(n.Wait.Arms, func(arm *Node) bool { return arm.Op == Recv && p.Ended(arm.Obj) })
	case Acquire, Pace:
		return len(n.Wait.Arms) < 2 || n.Wait.Arms[1].Op != Recv || !p.Ended(n.Wait.Arms[1].Obj)
	case Recv, Send:
		ch := p.Value(n.Obj)
		return ch.Kind != Zero && (ch.Kind != Done || p.Value(ch.Args[0]).Kind != Background)
	}
	return true
}

func (p *Path) assume(n *Node) {
	v, holds := n.Obj, n.Holds
	for range 4 {
		if v.lastUse > n.ID+2 {
			p.learn(v, func(f *fact) { f.truth = truthOf(holds) })
		}
		if other := implied(v); holds && other != nil && other.lastUse > n.ID+2 {
			p.learn(other, func(f *fact) { f.truth = Yes })
		}
		next, same := atom(p.Value(v))
		if next == v || p.fact(v).stale {
			return
		}
		v, holds = next, holds == same
	}
}

// notice learns of the context that n ends or finds ended, or the channel that it closes.
func (p *Path) notice(n *Node) {
	var ended *Value
	switch n.Op {
	case Recv, Cancel:
		if v := p.Value(n.Obj); (v.Kind == Done || v.Kind == CancelFunc) && !p.fact(n.Obj).stale && (n.tested || n.Op == Cancel) {
			ended = v.Args[0]
		}
	case Close:
		ended = n.Obj
	case Join:
		ended = n.Obj.GroupContext()
	}
	if ended != nil {
		p.learn(p.Value(ended), func(f *fact) { f.ended = true })
	}
}

// carry takes what is known into the next pass of a loop.
func (p *Path) carry(before view) {
	facts := make([]fact, 0, len(p.facts)+len(p.sets))
	for _, c := range p.sets {
		if c.of.lastUse == 0 {
			continue // nothing ever asks
		}
		if is := before.Value(c.is); !c.of.counts || p.Op == Again && is == p.Loop.Bound {
			stale := before.fact(c.is).stale || p.Op == Again && p.Loop.Renews(is)
			facts = append(facts, fact{of: c.of, is: is, truth: before.Truth(c.is), ended: before.Ended(c.is), stale: stale})
		}
	}
	loop := p.Next[0].Loop
	carried := view{facts: facts}
	for _, f := range p.facts {
		lapses := loop.Renews(f.of) || f.of.mutable && !f.ended && p.Op == Again
		if !lapses && carried.fact(f.of).of == nil {
			facts = append(facts, f)
		}
	}
	p.facts = facts
}

// learn and forget copy the facts, which paths share.
func (p *Path) learn(v *Value, update func(*fact)) {
	i := slices.IndexFunc(p.facts, func(f fact) bool { return f.of == v })
	p.facts = append(make([]fact, 0, len(p.facts)+1), p.facts...)
	if i < 0 {
		i, p.facts = len(p.facts), append(p.facts, fact{of: v})
	}
	update(&p.facts[i])
}

func (p *Path) forget(drop func(fact) bool) {
	if slices.ContainsFunc(p.facts, drop) {
		p.facts = slices.DeleteFunc(slices.Clone(p.facts), drop)
	}
}
