package link

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/link/outline"
)

// A Use is a call, wait or store that a context is given to. If that calls the program's own code, Next is the use in there.
type Use struct {
	At   *Node
	Next *Use

	timed  bool  // the context gets a timeout on its way to At
	option *Node // a func parameter that the use is reached through, or nil
}

// Last returns where the context ends up.
func (u *Use) Last() *Node {
	for u.Next != nil {
		u = u.Next
	}
	return u.At
}

// IsTimed reports whether the context gets a timeout on its way.
func (u *Use) IsTimed() bool { return u != nil && (u.timed || u.Next.IsTimed()) }

// IsByTwin reports whether all that the function of a use does is to call its twin that takes a context, as Query calls QueryContext.
func (u *Use) IsByTwin() bool {
	const backgroundAndCall = 2
	return len(u.At.Func.Steps) == backgroundAndCall && strings.HasPrefix(u.At.Name, u.At.Func.Name)
}

// An inquiry finds, in one pass from the uses of some kind back to where contexts are made, which contexts have such a use.
type inquiry struct {
	// uses returns the context that a node uses in the way that is asked about, or nil.
	uses func(*Node) *Node

	// A lead carries one mark. These say what it is beyond a timeout, and beyond a call; and whether to go on there.
	overTimeout func(marked bool) bool
	overCall    func(marked, waited bool, call *Node) (mark, goOn bool)
}

// A lead is a context on the way back from a use.
type lead struct {
	ctx    *Node
	marked bool
}

func (p *Program) trace(q *inquiry) map[lead]*Use {
	found, done := p.traces[q]
	if done {
		return found
	}
	t := tracing{Program: p, inquiry: q, found: map[lead]*Use{}, seen: map[route]bool{}}
	for _, pkg := range p.Units {
		for _, n := range pkg.All() {
			if ctx := q.uses(n); ctx != nil {
				t.follow(n.Func, lead{ctx: ctx}, &Use{At: n, option: n.calledParam()})
			}
		}
	}
	for ; len(t.work) > 0; t.work = t.work[1:] {
		t.back(t.work[0].lead, t.work[0].use)
	}
	p.traces[q] = t.found
	return t.found
}

type tracing struct {
	*Program
	*inquiry
	found map[lead]*Use
	seen  map[route]bool
	work  []pending
}

// A route tells apart the ways to one lead, so that a use through an option does not hide one that every caller gets.
type route struct {
	lead
	option *Node
}

type pending struct {
	lead
	use *Use
}

// follow goes on to a context that the function from mentions, and may have captured.
func (t *tracing) follow(from *Func, l lead, use *Use) {
	if l.ctx == nil || l.ctx.Op == outline.Load || l.ctx.Op == outline.Nil {
		return
	}
	for ; from != l.ctx.Func && from.Outer != nil; from = from.Outer {
		goOn, call, waited := false, use.At, false
		if len(from.In) > 0 {
			call, waited = from.In[0].Site, from.In[0].Mode == Waited
		}
		if l.marked, goOn = t.overCall(l.marked, waited, call); !goOn {
			return
		}
		if !waited && call != use.At {
			use = &Use{At: call, Next: use}
		}
	}
	if r := (route{l, use.option}); !t.seen[r] && !t.seen[route{lead: l}] {
		t.seen[r], t.found[l], t.work = true, cmp.Or(t.found[l], use), append(t.work, pending{l, use})
	}
}

func (t *tracing) back(l lead, use *Use) {
	switch ctx := l.ctx; ctx.Op {
	case outline.Either:
		for _, alternative := range ctx.Args {
			// Background that stands in for a missing context loses nothing.
			if alternative != nil && (!t.NeverEnds(alternative) || t.NeverEnds(ctx)) {
				t.follow(ctx.Func, lead{alternative, l.marked}, use)
			}
		}
	case outline.Param:
		t.toCallers(l, use)
	default:
		t.toParent(l, use)
	}
}

func (t *tracing) toCallers(l lead, use *Use) {
	callee, i := l.ctx.Func, int(l.ctx.Int)
	cross := func(call, ctx, option *Node, waited bool) {
		if mark, goOn := t.overCall(l.marked, waited, call); goOn {
			t.follow(call.Func, lead{ctx, mark}, &Use{At: call, Next: use, option: option})
		}
	}
	// A helper that passes its own context to its argument serves many callers. Only the one that hands it this function counts.
	var relays []*Node
	for _, e := range callee.In {
		if e.Via != nil && t.descendsFromParam(e.Via.Arg(i)) {
			relays = append(relays, e.Via)
			cross(e.Site, e.Site.First(outline.Context), nil, e.Mode == Waited)
		}
	}
	for _, call := range callee.callers {
		if option, isTaken := use.optionAt(call, callee); isTaken && !slices.Contains(relays, call) {
			cross(call, call.Arg(i), option, modeOf(call) == Waited)
		}
	}
}

func (p *Program) descendsFromParam(ctx *Node) bool {
	for range maxForwarding {
		if ctx == nil || ctx.Op == outline.Param {
			return ctx != nil
		}
		ctx, _ = p.Parent(ctx)
	}
	return false
}

func (t *tracing) toParent(l lead, use *Use) {
	parent, timed := t.Parent(l.ctx)
	if timed {
		l.marked, use = t.overTimeout(l.marked), &Use{At: use.At, Next: use.Next, timed: true, option: use.option}
	}
	t.follow(l.ctx.Func, lead{parent, l.marked}, use)
	if l.ctx.Op == outline.Call && l.ctx.First(outline.Context) == nil {
		for _, maker := range l.ctx.Targets {
			t.follow(maker, lead{at(maker.Results, 0), l.marked}, use)
		}
	}
}
