package link

import (
	"cmp"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// A Use is a call, wait or store that a context is given to. If that calls the program's own code, Next is the use in there.
type Use struct {
	At   *Node
	Next *Use
}

// Last returns where the context ends up.
func (u *Use) Last() *Node {
	for u.Next != nil {
		u = u.Next
	}
	return u.At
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
	t := tracing{Program: p, inquiry: q, found: map[lead]*Use{}}
	for _, pkg := range p.Units {
		for _, n := range pkg.All() {
			if ctx := q.uses(n); ctx != nil {
				t.follow(n.Func, lead{ctx: ctx}, &Use{At: n})
			}
		}
	}
	for ; len(t.work) > 0; t.work = t.work[1:] {
		t.back(t.work[0], t.found[t.work[0]])
	}
	p.traces[q] = t.found
	return t.found
}

type tracing struct {
	*Program
	*inquiry
	found map[lead]*Use
	work  []lead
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
			use = &Use{call, use}
		}
	}
	if t.found[l] == nil {
		t.found[l], t.work = use, append(t.work, l)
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
		for _, call := range ctx.Func.callers {
			waited := !call.Has(outline.Go) || modeOf(call) == Waited
			if mark, goOn := t.overCall(l.marked, waited, call); goOn {
				t.follow(call.Func, lead{call.Arg(int(ctx.Int)), mark}, &Use{call, use})
			}
		}
	default:
		t.toParent(l, use)
	}
}

func (t *tracing) toParent(l lead, use *Use) {
	parent, timed := t.Parent(l.ctx)
	if timed {
		l.marked = t.overTimeout(l.marked)
	}
	t.follow(l.ctx.Func, lead{parent, l.marked}, use)
	if l.ctx.Op == outline.Call && l.ctx.First(outline.Context) == nil {
		for _, maker := range l.ctx.Targets {
			t.follow(maker, lead{at(maker.Results, 0), l.marked}, use)
		}
	}
}

// The mark of these is that the lead's own function adds a timeout before the use.
var (
	slowUses = &inquiry{
		uses:        func(n *Node) *Node { return slowUnder(n, n.IsSlow()) },
		overTimeout: func(bool) bool { return true },
		overCall:    overWaitedCall,
	}
	likelySlowUses = &inquiry{
		uses:        func(n *Node) *Node { return slowUnder(n, n.MayBeSlow()) },
		overTimeout: func(bool) bool { return true },
		overCall:    overWaitedCall,
	}
)

func overWaitedCall(_, waited bool, call *Node) (mark, goOn bool) {
	return false, waited && !call.Has(outline.Defer|outline.Aftermath)
}

func slowUnder(n *Node, isSlow bool) *Node {
	if !isSlow || n.Has(outline.Go|outline.Defer|outline.Aftermath) {
		return nil
	}
	return n.Watched()
}

// SlowUse returns a waited call that can take long, and that ctx reaches with no timeout of its own function's on the way; or nil.
func (p *Program) SlowUse(ctx *Node) *Use {
	if use := p.trace(slowUses)[lead{ctx: ctx}]; use != nil {
		return use
	}
	return p.trace(likelySlowUses)[lead{ctx: ctx}]
}

// The mark is that the use goes on after the call that leads to it has returned.
var lastingUses = &inquiry{
	uses:        (*Node).Watched,
	overTimeout: func(marked bool) bool { return marked },
	overCall:    overAnyCall,
}

func overAnyCall(marked, waited bool, _ *Node) (mark, goOn bool) { return marked || !waited, true }

var keepingUses = &inquiry{
	uses: func(n *Node) *Node {
		if n.Op == outline.Store || n.IsForeign() && n.Has(outline.Opens) && n.Model.Effect == models.None {
			return n.First(outline.Context)
		}
		return nil
	},
	overTimeout: func(marked bool) bool { return marked },
	overCall:    func(bool, bool, *Node) (mark, goOn bool) { return false, true },
}

// IsKept reports whether ctx goes on being used after the call that it is given to: in a field, a stream or a goroutine.
func (p *Program) IsKept(ctx *Node) bool {
	return p.trace(keepingUses)[lead{ctx: ctx}] != nil || p.trace(lastingUses)[lead{ctx, true}] != nil
}

var servingUses = &inquiry{
	uses: func(n *Node) *Node {
		if n.Op == outline.Wait && n.Loop(outline.Endless) != nil {
			return n.Watched()
		}
		return nil
	},
	overTimeout: func(marked bool) bool { return marked },
	overCall:    overAnyCall,
}

// ServingUseBy returns the wait by which a goroutine that a call starts, and nobody joins, serves in a loop until the call's context ends; or nil.
func (p *Program) ServingUseBy(call *Node) *Use {
	for _, target := range call.Targets {
		for _, param := range target.Params {
			use := p.trace(servingUses)[lead{param, true}]
			if call.Has(outline.Go) {
				use = cmp.Or(use, p.trace(servingUses)[lead{param, false}])
			}
			if use != nil {
				return &Use{call, use}
			}
		}
	}
	return nil
}

// SlowUseBy returns the slow use that a call makes of the context that it is given, or nil.
func (p *Program) SlowUseBy(call *Node) *Use {
	if call.Op != outline.Call || call.Has(outline.Go|outline.Defer) {
		return nil
	}
	for _, q := range []*inquiry{slowUses, likelySlowUses} {
		if q.uses(call) != nil {
			return &Use{At: call}
		}
		for _, target := range call.Targets {
			for _, param := range target.Params {
				if use := cmp.Or(p.trace(q)[lead{param, false}], p.trace(q)[lead{param, true}]); use != nil {
					return &Use{call, use}
				}
			}
		}
	}
	return nil
}

// SoleUse returns the one call outside the program that ctx is made for, or nil if it may serve several or the same one again.
func (p *Program) SoleUse(ctx *Node) *Use { return soleUse(ctx, 2*maxForwarding) }

func soleUse(ctx *Node, depth int) *Use {
	if ctx == nil || depth == 0 {
		return nil
	}
	users := slices.DeleteFunc(slices.Clone(ctx.Users), func(user *Node) bool {
		prepares := user.IsForeign() && user.Base == ctx && user.Class != outline.Context
		return user.Op == outline.Result || prepares
	})
	if len(users) != 1 || users[0].Op != outline.Call || users[0].Func != ctx.Func || users[0].AnyLoop() != ctx.AnyLoop() {
		return nil
	}
	switch call := users[0]; {
	case call.IsForeign() && call.Class == outline.Context && !call.Model.Has(models.Timed):
		return soleUse(call, depth-1)
	case call.IsForeign():
		return &Use{At: call}
	case len(call.Targets) == 1 && call.Base != ctx:
		if next := soleUse(at(call.Targets[0].Params, slices.Index(call.Args, ctx)), depth-1); next != nil {
			return &Use{call, next}
		}
	}
	return nil
}
