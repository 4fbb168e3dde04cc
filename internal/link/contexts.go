package link

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// givenContext returns what a parameter is when code outside the program calls its function.
func givenContext(param *Node) Atom {
	ctx := Atom{Kind: Context, Node: param, N: NoLimit, Origin: Unseen}
	switch f := param.Func; {
	case f.Role == outline.Handler || f.Entry == Handler || f.Entry == RemoteMethod:
		ctx.Origin, ctx.Ending = Request, MidRun
	case f.Role == outline.Command:
		ctx.Origin, ctx.Ending = Process, AtAll
	case f.Entry == API:
		ctx.Origin, ctx.Ending = Caller, MidRun
	}
	return ctx
}

var unseenContext = Atom{Kind: Context, N: NoLimit, Origin: Unseen}

func asContext(a Atom) Atom {
	if a.Kind != Context {
		return unseenContext
	}
	return a
}

// Contexts returns what a context may be.
func (p *Program) Contexts(ctx *Node) []Atom {
	var contexts set
	for _, a := range p.Values(ctx) {
		contexts.add(asContext(a))
	}
	if len(contexts) == 0 {
		return []Atom{unseenContext}
	}
	return contexts
}

// ContextsAt is Contexts for a field or package variable.
func (p *Program) ContextsAt(name string) []Atom { return p.Contexts(p.place(name)) }

// madeContext returns the contexts that a call outside the program gives, given a way to learn what its parent may be.
func (p *Program) madeContext(call *Node, contextsOf func(parent *Node) []Atom) (made []Atom) {
	switch {
	case call.IsCall(models.Background), call.Model.Has(models.Carries) && call.Model.Twin != "":
		return []Atom{{Kind: Context, Node: call, N: NoLimit, Origin: Background}}
	case call.IsCall(models.Detach):
		return []Atom{{Kind: Context, Node: call, N: NoLimit, Origin: Detached}}
	case call.Has(outline.Opens) && !call.IsCall(models.Derive):
		made = append(made, unseenContext) // it gives a way to end the context, and may have set a limit
	}
	ending, limit := p.ownEnding(call)
	for _, a := range contextsOf(call.First(outline.Context)) {
		ctx := asContext(a)
		if ending > ctx.Ending || limit < ctx.N {
			ctx.Node = call
		}
		ctx.Ending, ctx.N = max(ctx.Ending, ending), min(ctx.N, limit)
		made = append(made, ctx)
	}
	return made
}

// ownEnding returns how a call lets the context that it gives end, apart from its parent, and after how long at most.
func (p *Program) ownEnding(call *Node) (Ending, int64) {
	switch {
	case call.Model.Has(models.Absolute):
		return ByDeadline, NoLimit
	case call.Model.Has(models.Timed):
		return ByDeadline, p.limitOf(call.Arg(1))
	case call.Model.Has(models.Signals):
		return AtAll, NoLimit
	case call.IsCall(models.GroupContext):
		return p.cancelled(call), NoLimit
	case call.IsCall(models.Derive) && isOnlyDeferred(call) && call.Func.Reach().Frequency == Once:
		return Never, NoLimit // the process is on its way out by then
	case call.IsCall(models.Derive) && !isOnlyTidiedUp(call):
		return p.cancelled(call), NoLimit
	}
	return Never, NoLimit
}

// limitOf returns the longest that a duration is known to be so far. The solver may call it again with more.
func (p *Program) limitOf(duration *Node) (limit int64) {
	for _, a := range p.get(duration) {
		if a.Kind != Number {
			return NoLimit
		}
		limit = max(limit, a.N)
	}
	return limit
}

// cancelled returns what it means that a context is cancelled: one that is made only once ends with the program's work.
func (p *Program) cancelled(call *Node) Ending {
	switch call.Func.Reach().Frequency {
	case Often:
		return MidRun
	case Sometimes:
		p.put(unseenContext)
	}
	return AtAll
}

// isOnlyTidiedUp reports whether a cancel function is just deferred, in a function that starts no goroutine.
func isOnlyTidiedUp(derive *Node) bool {
	return isOnlyDeferred(derive) && !slices.ContainsFunc(derive.Func.Out, func(e *Edge) bool { return e.Mode >= Apart })
}

// isOnlyDeferred is also true of a cancel function that is discarded.
func isOnlyDeferred(derive *Node) bool {
	i := slices.IndexFunc(derive.Users, func(user *Node) bool { return user.Op == outline.Result })
	if i < 0 {
		return true
	}
	cancel := derive.Users[i]
	isOtherUse := func(user *Node) bool {
		return user.Base != cancel || !user.Has(outline.Defer) || user.Func != derive.Func
	}
	return !slices.Contains(derive.Func.Results, cancel) && !slices.ContainsFunc(cancel.Users, isOtherUse)
}

// Parent returns the context that ctx ends with, and whether it adds a timeout or the like to that. The parent is nil if that is not in sight.
func (p *Program) Parent(ctx *Node) (parent *Node, timed bool) { return p.parent(ctx, maxForwarding) }

func (p *Program) parent(ctx *Node, depth int) (parent *Node, timed bool) {
	call, i := ctx, 0
	if ctx.Op == outline.Result {
		call, i = ctx.Base, int(ctx.Int)
	}
	switch {
	case call.Op != outline.Call || call.IsCall(models.Detach):
		return nil, false
	case call.IsForeign():
		return call.First(outline.Context), addsEnding(call)
	case depth == 0:
		return nil, false
	}
	// The program's own helper passes on the argument that its result descends from.
	target := call.Targets[0]
	seen := map[*Node]bool{}
	for work := []*Node{at(target.Results, i)}; len(work) > 0; work = work[1:] {
		switch n := work[0]; {
		case n == nil || seen[n]:
		case isOwnParam(n, target):
			parent = call.Arg(int(n.Int))
		case n.Op == outline.Either:
			seen[n], work = true, append(work, n.Args...)
		default:
			next, limits := p.parent(n, depth-1)
			seen[n], work, timed = true, append(work, next), timed || limits
		}
	}
	return parent, timed
}

// addsEnding reports whether the context that a call outside the program gives may end before its parent, while it is still in use.
func addsEnding(call *Node) bool {
	if call.IsCall(models.Derive) {
		return call.Model.Has(models.Timed|models.Signals) || !isOnlyTidiedUp(call)
	}
	return call.Has(outline.Opens)
}

// NeverEnds reports whether nothing can end a context.
func (p *Program) NeverEnds(ctx *Node) bool {
	return !slices.ContainsFunc(p.Contexts(ctx), func(a Atom) bool { return a.Ending > Never || a.Origin == Unseen })
}

// descends reports whether ctx is seen to be made from an ancestor, in the same function or a closure of it.
func (p *Program) descends(ctx, ancestor *Node) bool {
	for range maxForwarding {
		if ctx == nil || ctx == ancestor {
			return ctx != nil
		}
		ctx, _ = p.Parent(ctx)
	}
	return false
}
