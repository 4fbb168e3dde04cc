package deadlines

import (
	"path"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// action returns the steps for a call, a wait or a send.
func (b *builder) action(n *link.Node, f *frame) []*step {
	if n.Op == outline.Send {
		return []*step{b.send(n)}
	}
	if !b.live && !b.stopping && n.Held != nil {
		if held := b.eval(n.Held, f).context(); held.limit.Effective() != nil && !held.stray {
			b.live, b.root = true, held.root
		}
	}
	switch {
	case n.Op == outline.Wait:
		s := b.wait(n, f)
		if s != nil && s.isSignal {
			b.live, b.stopping = false, true
		}
		return []*step{s}
	case n.Has(outline.Go), n.IsCall(models.Spawn):
		return []*step{b.goroutine(n, f)}
	case n.Has(outline.Defer):
		return []*step{b.call(n, f, b.scope)}
	}
	return append([]*step{b.call(n, f, b.scope)}, b.starts(n, f)...)
}

// starts returns the steps that start the limits which a call sets.
func (b *builder) starts(n *link.Node, f *frame) []*step {
	var limits []*Limit
	switch {
	case n.IsCall(models.After, models.NewTimer):
		limits = []*Limit{b.timer(n, f)}
	case n.Model.Has(models.Limits):
		b.deadline, b.connection = b.limit(n, limitOf(ByConnection, b.eval(n.Arg(0), f))), b.eval(n.Base, f)
		limits = []*Limit{b.deadline}
	case n.Class == outline.Context:
		limits = b.eval(n, f).context().limit.chain()
		for _, arg := range append(slices.Clip(n.Args), n.Base) {
			if arg != nil && arg.Class == outline.Context {
				given := b.eval(arg, f).context().limit.chain()
				limits = slices.DeleteFunc(limits, func(l *Limit) bool { return slices.Contains(given, l) })
			}
		}
	}
	if len(limits) == 0 {
		return nil
	}
	return []*step{{kind: start, limits: limits}}
}

func (b *builder) call(n *link.Node, f *frame, in scope) *step {
	if s, isRequest := b.passOn(n, f, in); isRequest {
		return s
	}
	callees, elsewhere := b.callees(n, f)
	s := step{kind: call}
	if n.Has(outline.Invoke) {
		s.via = n.Callee()
	}
	var ways []*step
	for _, c := range callees {
		way := b.body(b.enter(c, n, f), in)
		if way != nil && s.via != "" && way.kind == function {
			named := *way
			named.name, way = funcName(c.fn, true), &named
		}
		ways = append(ways, way)
	}
	if elsewhere {
		other := b.foreign(n, f, in)
		if ways == nil {
			return other
		}
		ways = append(ways, other)
	}
	if len(ways) == 1 && ways[0] != nil && n.Has(outline.Stops) {
		s.gates = slices.Clone(ways[0].gates)
	}
	return s.holding(ways...).placed(n)
}

// callbacks returns the steps of the functions that a library is given, each of which gets the call's context.
func (b *builder) callbacks(n *link.Node, f *frame, in scope) *step {
	ctx := unseen
	if given := n.First(outline.Context); given != nil {
		ctx = b.eval(given, f).context()
	}
	var ways []*step
	for _, arg := range n.Args {
		if arg == nil || arg.Class != outline.Function {
			continue
		}
		v := b.eval(arg, f)
		callees, open := b.functionsOf(v, "")
		for _, c := range callees {
			if c.fn.Role == outline.Plain {
				ways = append(ways, b.body(b.enterWith(c, ctx, nil), in))
			}
		}
		if open && n.IsCall(models.Spawn, models.RunOnce) && !v.has(aProduct) {
			ways = append(ways, unresolvedCall(n, nil))
		}
	}
	return step{kind: call}.holding(ways...).placed(n)
}

// funcName names a function by its package, and by its type if that is wanted. A literal has no name.
func funcName(fn *link.Func, withType bool) string {
	if fn.Outer != nil {
		return ""
	}
	name := models.Member(fn.Name)
	if owner := models.Owner(fn.Name); withType && owner != "" {
		name = models.Member(owner) + "." + name
	}
	return path.Base(models.Unversioned(fn.Package.Path)) + "." + name
}
