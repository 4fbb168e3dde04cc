package link

import (
	"cmp"
	"slices"

	"github.com/cancellint/cancellint/internal/link/outline"
)

// A Hold is a live context that some caller has at hand while it waits.
type Hold struct {
	Context Atom
	Call    *Node // the call that is made with it at hand
	Above   *Hold // if Call's function has no context, the hold on that function

	held *Node // if there is nothing Above: the context, or what carries it
	into *Func // what Call passes its arguments to, on this path; or nil
}

// Calls returns the calls from the one that has the context at hand down to the last.
func (h *Hold) Calls() (calls []*Node) {
	for ; h != nil; h = h.Above {
		calls = append(calls, h.Call)
	}
	slices.Reverse(calls)
	return calls
}

func (h *Hold) top() *Hold {
	for h.Above != nil {
		h = h.Above
	}
	return h
}

// Distance returns how many of the program's calls lie between the holder and the function of the last call.
func (h *Hold) Distance() (calls int) {
	for ; h.Above != nil; h = h.Above {
		if !h.Call.Func.IsDispatcher {
			calls++
		}
	}
	return calls
}

// IsAtHand reports whether the function of the last call has the context itself, and not just a request that carries it.
func (h *Hold) IsAtHand() bool { return h.Above == nil && !h.held.Has(outline.Carrier) }

// IsDropped reports whether the holder is given the context, and does nothing with it.
func (h *Hold) IsDropped() bool {
	ctx := h.top().held
	return ctx.Op == outline.Param && !ctx.Has(outline.Carrier) && len(ctx.Users) == 0
}

// IsDeclined reports whether the holder gives the context no name.
func (h *Hold) IsDeclined() bool {
	ctx := h.top().held
	return h.IsDropped() && (ctx.Name == "_" || ctx.Name == "")
}

// Holder returns the function that has the context at hand.
func (h *Hold) Holder() *Func { return h.top().Call.Func }

// IsSpent reports whether the holder has set the deadline itself, has given it to an earlier call, and has no later use for it.
func (p *Program) IsSpent(h *Hold) bool {
	ctx, call := h.top().held, h.top().Call
	if _, timed := p.Parent(ctx); !timed || h.Context.Ending != ByDeadline {
		return false
	}
	isGiven := func(user *Node) bool { return user.Op == outline.Call && user.Base != ctx }
	isLater := func(user *Node) bool {
		return user.Op == outline.Call && (user.Func != call.Func || user.step > call.step)
	}
	return slices.ContainsFunc(ctx.Users, isGiven) && !slices.ContainsFunc(ctx.Users, isLater)
}

// IsGivenContext reports whether f, or a function round it, has a parameter that is or carries a context.
func (f *Func) IsGivenContext() bool {
	return f != nil && (f.takesContext() || f.Outer.IsGivenContext())
}

// HoldsOnlyGins reports whether the only request's context that the holder has is gin's own.
func (p *Program) HoldsOnlyGins(h *Hold) bool {
	return h.Context.Origin == Request && p.IsGinsOwn(h.top().held)
}

// urgency ranks contexts by how much a caller suffers when a call outlasts them.
func urgency(ctx Atom) int {
	switch {
	case ctx.Ending == ByDeadline:
		return 4
	case ctx.Origin == Request:
		return 3
	case ctx.Ending == MidRun || ctx.Origin == Unseen:
		return 2
	}
	return int(ctx.Ending)
}

const (
	mostUrgent = 4

	// A context that ends only at shutdown says little about functions further down, since all of a program is under it.
	leastInherited = 2
)

// MostUrgent returns, of what a context may be, that which a slow call hurts most.
func (p *Program) MostUrgent(ctx *Node) Atom {
	return slices.MaxFunc(p.Contexts(ctx), func(a, b Atom) int { return cmp.Compare(urgency(a), urgency(b)) })
}

// Holder returns the context that the function of a call, or else a caller that waits for it, has at hand; or nil.
func (p *Program) Holder(call *Node) *Hold {
	if call.Held != nil {
		return &Hold{Context: p.MostUrgent(call.Held), Call: call, held: call.Held}
	}
	return p.holderAbove(call)
}

// HolderBeyond is Holder, but passes over a context that the function has made from root.
func (p *Program) HolderBeyond(call, root *Node) *Hold {
	if hold := p.Holder(call); hold == nil || !p.descends(hold.top().held, root) {
		return hold
	}
	for f := root.Func; f != nil; f = f.Outer {
		if i := slices.IndexFunc(f.Params, func(param *Node) bool { return param.is(outline.Context) }); i >= 0 {
			return &Hold{Context: p.MostUrgent(f.Params[i]), Call: call, held: f.Params[i]}
		}
	}
	if above := p.holderAbove(call); above != nil && !p.descends(above.top().held, root) {
		return above
	}
	return nil
}

func (p *Program) holderAbove(call *Node) *Hold {
	if p.held == nil {
		p.spreadHolds()
	}
	if above := p.held[call.Func]; above != nil {
		return &Hold{Context: above.Context, Call: call, Above: above}
	}
	return nil
}

// takesContext reports whether f answers for a context of its own.
func takesContext(f *Func) bool {
	return slices.ContainsFunc(f.Params, func(param *Node) bool {
		return param.is(outline.Context) && (!param.Has(outline.Carrier) || f.Role != outline.Plain)
	})
}

// IsHeld reports whether a context that can end is at hand for a call, in its function or above.
func (p *Program) IsHeld(call *Node) bool { return p.Holder(call).IsLive() }

// IsLive reports whether there is a hold, on a context that can end.
func (h *Hold) IsLive() bool { return h != nil && urgency(h.Context) > 0 }
