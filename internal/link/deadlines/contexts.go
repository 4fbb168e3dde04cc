package deadlines

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// A context is what limits a context, or a request or command that carries one. The zero context is the entry point's own.
type context struct {
	limit *Limit     // the innermost
	root  *link.Node // where it starts afresh, as at Background
	doubt bool       // it may have a further limit
	stray bool       // it is not known what it descends from

	// A gin.Context is a context too, but passes on its request's deadline only if the engine is told to.
	isGin bool
}

var unseen = context{doubt: true, stray: true}

func (w *walker) contextValue(ctx context) *value {
	return w.intern(valueKey{kind: aContext, ctx: ctx})
}

func (v *value) context() context {
	if v == nil || v.kind != aContext {
		return unseen
	}
	return v.ctx
}

// asArgument returns a context as something that is given it as a context.Context sees it.
func (ctx context) asArgument() context {
	if ctx.isGin && ctx.limit != nil {
		ctx.limit, ctx.doubt = nil, true
	}
	ctx.isGin = false
	return ctx
}

// madeContext returns the context that a call outside the program gives.
func (w *walker) madeContext(call *link.Node, f *frame) context {
	switch {
	case call.IsCall(models.Background, models.Detach), call.Model.Has(models.Carries) && call.Model.Twin != "":
		return context{root: call}
	case call.Model.Has(models.EndsWithCall):
		return context{}
	}
	parent := call.First(outline.Context)
	ctx := w.eval(parent, f).context()
	if parent == call.Base {
		ctx.isGin = false
	}
	ctx = ctx.asArgument()
	switch {
	case call.Model.Has(models.Timed):
		return w.limited(ctx, call, w.eval(call.Arg(1), f))
	case call.Model.Has(models.Signals):
		ctx.limit = w.limit(call, Limit{Kind: bySignal, Length: forever, Parent: ctx.limit})
	case call.Has(outline.Opens) && !call.IsCall(models.Derive):
		ctx.doubt = true // it gives a way to end the context, and may have set a limit
	}
	return ctx
}

// maxLimits bounds the limits of a context, which recursion would add to for ever.
const maxLimits = 8

func (w *walker) limited(ctx context, at *link.Node, length *value) context {
	if len(ctx.limit.chain()) >= maxLimits {
		ctx.doubt = true
		return ctx
	}
	limit := limitOf(ByContext, length)
	limit.Parent = ctx.limit
	ctx.limit = w.limit(at, limit)
	return ctx
}

// linkedContext returns a context that the walk has not followed, as one in a field.
func (w *walker) linkedContext(n *link.Node) *value {
	ctx := unseen
	atoms := w.Contexts(n)
	isEndless := func(a link.Atom) bool {
		return a.Ending < link.ByDeadline && (a.Origin == link.Background || a.Origin == link.Detached)
	}
	if !slices.ContainsFunc(atoms, func(a link.Atom) bool { return !isEndless(a) }) {
		ctx = context{root: atoms[0].Node}
	}
	return w.contextValue(ctx)
}

func (w *walker) eitherContext(values []*value) *value {
	var contexts []context
	for _, v := range values {
		contexts = append(contexts, v.context())
	}
	all := contexts[0]
	for _, ctx := range contexts[1:] {
		all = w.weaker(all, ctx)
	}
	return w.contextValue(all)
}

// weaker returns a context that lasts as long as either of two.
func (w *walker) weaker(a, b context) context {
	if a == b {
		return a
	}
	both := context{root: a.root, doubt: a.doubt || b.doubt, stray: a.stray || b.stray, isGin: a.isGin || b.isGin}
	if (a.root == nil) != (b.root == nil) {
		both.stray = true
	}
	both.limit = a.limit
	for inB := b.limit.chain(); both.limit != nil && !slices.Contains(inB, both.limit); {
		both.limit = both.limit.Parent
	}
	x, y := a.limit.Effective(), b.limit.Effective()
	switch {
	case x == y:
	case x == nil || y == nil:
		both.doubt = true // the limit is set under a condition
	default:
		if y.Length.Compare(x.Length) > 0 {
			x = y
		}
		if !slices.Contains(both.limit.chain(), x) {
			longer := *x
			longer.Parent, longer.floating = both.limit, true
			both.limit = w.limit(nil, longer)
		}
	}
	return both
}
