package link

import (
	"cmp"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link/outline"
)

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
				return &Use{At: call, Next: use}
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
					return &Use{At: call, Next: use}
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
			return &Use{At: call, Next: next}
		}
	}
	return nil
}
