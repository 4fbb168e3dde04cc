package lifetime

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/models"
)

// An End is an event after which a context is sure to have ended.
type End struct {
	At    *flow.Node
	Cause *flow.Node // the same, unless At begins a callback: then it is what makes that run late
	Ctx   *flow.Value
}

// EndBefore returns the latest event that has always ended ctx, or a context that it comes from, by the time of use.
func EndBefore(use *flow.Node, ctx *flow.Value) (latest End, found bool) {
	type question struct{}
	e := flow.Remember(use.Graph(), question{}, func() *ends { return newEnds(use.Graph()) })
	if ctx.Kind == flow.Choice {
		ctx = flow.From(use).Value(ctx)
	}
	for _, ancestor := range CertainLineage(ctx) {
		if n := e.above(use, ancestor); n != nil && (!found || n.ID > latest.At.ID) {
			latest, found = End{n, e.cause(n, ancestor), ancestor}, true
		}
	}
	return latest, found
}

// ends finds the end that comes before a use. It remembers its walks, so that many uses cost little more than one.
type ends struct {
	*flow.Graph
	direct   map[*flow.Value][]*flow.Node // that name their context
	indirect []*flow.Node                 // cancels by a variable or field, and the entries of a test's cleanups
	latest   map[*flow.Value]map[*flow.Node]*flow.Node
}

func newEnds(g *flow.Graph) *ends {
	e := &ends{Graph: g, direct: map[*flow.Value][]*flow.Node{}, latest: map[*flow.Value]map[*flow.Node]*flow.Node{}}
	for _, n := range g.Nodes {
		if ctx := endedBy(n); ctx != nil {
			e.direct[ctx] = append(e.direct[ctx], n)
		} else if n.Op == flow.Cancel || n.Op == flow.Entry && n.Task.Mode == flow.AfterTest {
			e.indirect = append(e.indirect, n)
		}
	}
	return e
}

// endedBy returns the context that n ends or finds ended, or nil.
func endedBy(n *flow.Node) *flow.Value {
	switch {
	case n.Op == flow.Recv && n.Noticed() && n.Obj.Kind == flow.Done:
		return n.Obj.Args[0]
	case n.Op == flow.Cancel && n.Obj.Kind == flow.CancelFunc:
		return n.Obj.Args[0]
	case n.Op == flow.Join:
		return n.Obj.GroupContext()
	case n.Op == flow.Entry && n.Task.Mode == flow.AfterDone:
		return n.Task.Origin.Obj
	case n.Op == flow.Assume && n.Holds && n.Obj.Kind == flow.Compare:
		if err := n.Obj.Args[0].Solid(); err.Kind == flow.ContextErr && n.Obj.Args[1].Sentinel() != "" {
			return err.Args[0]
		}
	}
	return nil
}

// above returns the nearest dominator of use that ends ctx itself, or nil.
func (e *ends) above(use *flow.Node, ctx *flow.Value) (nearest *flow.Node) {
	known := e.latest[ctx]
	if known == nil {
		known = e.seed(ctx)
		e.latest[ctx] = known
	}
	if len(known) == 0 {
		return nil
	}
	var walked []*flow.Node
	for d := range use.Dominators() {
		n, isKnown := known[d]
		if isKnown || d == ctx.Node || mayHaveRunEarlier(d) {
			nearest = n
			break
		}
		walked = append(walked, d)
	}
	for _, d := range walked {
		known[d] = nearest
	}
	return nearest
}

// seed maps each end of ctx to itself.
func (e *ends) seed(ctx *flow.Value) map[*flow.Node]*flow.Node {
	known := map[*flow.Node]*flow.Node{}
	for _, n := range e.direct[ctx] {
		known[n] = n
	}
	for _, n := range e.indirect {
		if n.Op == flow.Cancel && e.arePaired(ctx, n.Obj) || n.Op == flow.Entry && e.endsWithTest(ctx, n.Task) != nil {
			known[n] = n
		}
	}
	return known
}

// mayHaveRunEarlier reports whether n begins a function that left inside something else, which may have called it long before.
func mayHaveRunEarlier(n *flow.Node) bool {
	return n.Op == flow.Entry && n.Task.Mode == flow.Escaped && !slices.ContainsFunc(n.Task.Origin.Operands(), n.Task.Func.MayBe)
}

func (e *ends) cause(end *flow.Node, ctx *flow.Value) *flow.Node {
	switch {
	case end.Op != flow.Entry:
		return end
	case end.Task.Mode == flow.AfterTest:
		return e.endsWithTest(ctx, end.Task)
	}
	return end.Task.Origin
}

// arePaired reports whether two variables, or fields of one object, are only ever given a context and its cancel function.
func (e *ends) arePaired(ctx, cancel *flow.Value) bool {
	if ctx.ChosenWith(cancel) {
		for i, made := range ctx.Args {
			keptBoth := made == ctx && cancel.Args[i] == cancel
			madeBoth := made.Kind == flow.Derived && made.Node.Results[1] == cancel.Args[i]
			if !keptBoth && !madeBoth {
				return false
			}
		}
		return true
	}
	if ctx.Kind != flow.Content || cancel.Kind != flow.Content {
		return false
	}
	if ctx.Args[0].Kind != flow.FieldAddr || ctx.Args[0].Root() != cancel.Args[0].Root() {
		return false
	}
	contexts, cancels := Sources(e.Graph, ctx), Sources(e.Graph, cancel)
	return len(contexts) > 0 && !slices.ContainsFunc(contexts, func(made *flow.Value) bool {
		return made.Kind != flow.Derived || made.Pos != contexts[0].Pos || !slices.Contains(cancels, made.Node.Results[1])
	})
}

// endsWithTest returns the event by which ctx ends before a test's cleanup runs, or nil.
func (e *ends) endsWithTest(ctx *flow.Value, cleanup *flow.Task) *flow.Node {
	outlivesTest := func(v *flow.Value) bool { return v.Kind != flow.Field || !models.Of(v.Name).Has(models.EndsInTests) }
	if sources := Sources(e.Graph, ctx); len(sources) > 0 && !slices.ContainsFunc(sources, outlivesTest) {
		return cleanup.Origin
	}
	return First(e.direct[ctx], func(n *flow.Node) bool {
		isDeferredCancel := n.Op == flow.Cancel && n.Deferred != nil
		return isDeferredCancel && n.Task == cleanup.Parent() && n.Deferred.Dominates(cleanup.Origin)
	})
}
