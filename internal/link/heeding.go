package link

import (
	"go/token"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// maxFollowed bounds the contexts that one question follows. Beyond it, the question stays open.
const maxFollowed = 2000

// A walk visits each of some nodes once, and can be given more as it goes.
type walk struct {
	nodes []*Node
	seen  map[*Node]bool
}

func (w *walk) add(nodes ...*Node) {
	if w.seen == nil {
		w.seen = map[*Node]bool{}
	}
	for _, n := range nodes {
		if !w.seen[n] {
			w.seen[n], w.nodes = true, append(w.nodes, n)
		}
	}
}

// all reports whether accept accepts every node.
func (w *walk) all(accept func(*Node) bool) bool {
	for i := 0; i < len(w.nodes); i++ {
		if i == maxFollowed || !accept(w.nodes[i]) {
			return false
		}
	}
	return true
}

// IgnoresEnd reports whether all the code that a call can lead to is in sight, and takes only values from the contexts that it passes.
func (p *Program) IgnoresEnd(n *Node) bool {
	return p.onlyPasses(n, func(w *walk, ctx, user *Node) bool { return !p.isOpenToUsers(user) && p.passOn(w, ctx, user) })
}

// SurvivesEnd reports whether the program's own code for a call has no way to fail because its context has ended.
func (p *Program) SurvivesEnd(n *Node) bool {
	return p.onlyPasses(n, func(w *walk, ctx, user *Node) bool {
		if user.givesNothing() {
			return true
		}
		if p.isOpenToUsers(user) && !p.hasProgram {
			w.add(p.namesakeParams(user, ctx)...) // it is a library's users who pick among its implementations
		}
		return p.passOn(w, ctx, user)
	})
}

var (
	failingUses = &inquiry{
		uses:        func(n *Node) *Node { return slowUnder(n, n.IsSlow()) },
		overTimeout: func(bool) bool { return false },
		overCall:    overWaitedCall,
	}
	leaseUses = &inquiry{
		uses: func(n *Node) *Node {
			if n.IsForeign() && models.GrantsLeases(models.PackageOf(n.Name)) {
				return n.First(outline.Context)
			}
			return nil
		},
		overTimeout: func(bool) bool { return false },
		overCall:    func(bool, bool, *Node) (mark, goOn bool) { return false, true },
	}
)

// FailingUseBy returns a request to another process that a call makes under the context that it is given, and waits for; or nil.
// Unlike SlowUseBy, it takes only what the models know, and the call may be deferred or follow a failure.
func (p *Program) FailingUseBy(call *Node) *Use {
	if call.IsSlow() {
		return &Use{At: call}
	}
	return p.useWithin(call, failingUses)
}

// LeadsToLease reports whether the context of a call reaches a store in which a lock has a time to live.
func (p *Program) LeadsToLease(call *Node) bool { return p.useWithin(call, leaseUses) != nil }

// useWithin returns the use that the code which a call runs makes of its context, for an inquiry with no marks; or nil.
func (p *Program) useWithin(call *Node, q *inquiry) *Use {
	for _, target := range call.Targets {
		for _, param := range target.Params {
			if use := p.trace(q)[lead{ctx: param}]; use != nil {
				return &Use{At: call, Next: use}
			}
		}
	}
	return nil
}

// namesakeParams returns the parameter that would get ctx, in each method that has the name of a call's.
func (p *Program) namesakeParams(call, ctx *Node) (params []*Node) {
	if p.namesakes == nil {
		p.namesakes = map[string][]*Func{}
		for _, f := range p.Funcs {
			if f.Outer == nil && models.Owner(f.Name) != "" {
				p.namesakes[models.Member(f.Name)] = append(p.namesakes[models.Member(f.Name)], f)
			}
		}
	}
	i := slices.Index(call.Args, ctx)
	for _, f := range p.namesakes[models.Member(call.Name)] {
		if i >= 0 && at(f.Params, i).is(outline.Context) {
			params = append(params, f.Params[i])
		}
	}
	return params
}

// isOpenToUsers reports whether n calls through an interface that a library's users may implement.
func (p *Program) isOpenToUsers(n *Node) bool {
	if n.Op != outline.Call || !n.Has(outline.Invoke) || !p.isLinked(n.interfaceName()) {
		return false
	}
	name := n.interfaceName()
	isImportable := token.IsExported(models.Member(name)) && p.linked[models.PackageOf(name)].isImportable()
	return p.isOpenPlace(name) || isImportable && !p.hasProgram // its package may declare nothing but types
}

// givesNothing reports whether n is a plain call of the program's code that has no result, and so no failure to pass on.
func (n *Node) givesNothing() bool {
	isPlainCall := n.Op == outline.Call && !n.Has(outline.Go) && !n.IsForeign()
	return isPlainCall && !slices.ContainsFunc(n.Targets, func(f *Func) bool { return !f.IsVoid })
}

// onlyPasses reports whether accept accepts each use of the contexts that a call is given, and of those that it adds to the walk.
func (p *Program) onlyPasses(n *Node, accept func(w *walk, ctx, user *Node) bool) bool {
	var w walk
	given := slices.DeleteFunc(slices.Clone(n.Args), func(arg *Node) bool { return !arg.is(outline.Context) })
	for _, ctx := range given {
		if !accept(&w, ctx, n) {
			return false
		}
	}
	return len(given) > 0 && w.all(func(ctx *Node) bool {
		if slices.Index(ctx.Func.Results, ctx) > 0 {
			return false // only a first result is followed
		}
		return !slices.ContainsFunc(ctx.Users, func(user *Node) bool { return !accept(&w, ctx, user) })
	})
}

// passOn adds to a walk what a user makes of a context, and reports whether that is all that it does with it.
func (p *Program) passOn(w *walk, ctx, user *Node) bool {
	switch {
	case user.Op == outline.Either:
		w.add(user)
		return true
	case user.Op == outline.Result, user.IsCall(models.Detach), user.Op == outline.Call && user.Model.Has(models.Quiet) && !user.is(outline.Context):
		return true
	case user.IsCall(models.Annotate, models.Derive):
		w.add(user)
		return true
	case user.Op != outline.Call, user.Unresolved, user.IsForeign(), user.Base == ctx:
		return false
	}
	if user.is(outline.Context) {
		w.add(user) // a helper's child of it
	}
	for _, target := range user.Targets {
		for i, arg := range user.Args {
			if arg != ctx {
				continue
			}
			param := at(target.Params, i)
			if !param.is(outline.Context) {
				return false
			}
			w.add(param)
		}
	}
	return true
}

// IsGinsOwn reports whether ctx, where it can end at all, is a *gin.Context, or one with values added, and never the context of its request.
func (p *Program) IsGinsOwn(ctx *Node) bool {
	var w walk
	w.add(ctx)
	return w.all(func(ctx *Node) bool {
		switch {
		case ctx == nil:
			return false
		case ctx.Op == outline.Either:
			w.add(ctx.Args...)
		case ctx.IsCall(models.Annotate):
			w.add(ctx.First(outline.Context))
		case ctx.IsCall(models.Background, models.Detach):
		case ctx.Op != outline.Param:
			return false
		case ctx.Has(outline.OfGin):
		case givenContext(ctx).Origin != Unseen:
			return false // another framework, or a library's user, passes it
		default:
			for _, call := range ctx.Func.callers {
				w.add(call.Arg(int(ctx.Int)))
			}
		}
		return true
	})
}
