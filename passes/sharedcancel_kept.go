package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// checkKeptContext reports a cached client or token source that holds one caller's context.
func (c *checker) checkKeptContext(keep *flow.Node, kept *flow.Value) bool {
	if kept.Class == sketch.Context || kept.Class.Callable() || !keep.Task.Frame().Own {
		return false
	}
	for _, part := range kept.Held() {
		var param *flow.Value
		switch {
		case part.Kind == flow.Result && part.Node.Model.Has(models.Renews):
			param = callersOwn(part)
		case part == kept && c.startsHelper(keep, part):
			param = callersOwn(part)
		case part == kept && part.Kind == flow.Object && isNamed(keep) && c.fillsCache(keep):
			for _, ctx := range part.Held() {
				if ctx.Class == sketch.Context && lifetime.KeepsForLater(c.Graph, part, ctx) {
					param = callersOwn(ctx)
				}
			}
		}
		if param == nil || !keep.Frame.Own || lifetime.AlwaysLifelong(c.Graph, param) {
			continue
		}
		if part.Kind == flow.Object && anyOf(c.Nodes, func(n *flow.Node) bool { return refreshes(n, keep, param) }) {
			continue
		}
		name := c.contextName(param)
		c.report(keep.Pos(), "what is kept here for later calls holds this caller's %s, so it stops working when that ends", name).
			stepAt(param.Pos, "this context belongs to one call").stepAt(part.Pos, "it is built in here").
			step(keep, "and outlives the call here").
			advise("build it on context.WithoutCancel(%s), or on a context that lives as long as it does", name)
		return true
	}
	return false
}

// refreshes reports whether n gives a later caller's context to what is already kept, in place of making it.
func refreshes(n, keep *flow.Node, ctx *flow.Value) bool {
	args := n.Args
	if entered := n.Frame.Entered(); entered != nil {
		args = entered.Args
	}
	return len(args) > 1 && args[0].LivesAt(keep.Home()) && slices.Contains(args, ctx) && !keep.Precedes(n) && !n.Precedes(keep)
}

// checkKeptError reports a lazy load that is marked as done whatever its error, which later callers then get.
func (c *checker) checkKeptError(keep *flow.Node, err *flow.Value) bool {
	if err.Kind != flow.Result || err.Class != sketch.Error || len(err.Node.Results) < 2 {
		return false
	}
	if underCaller(err.Node) == nil || !keep.Frame.Own || len(c.All(flow.Test)) > 0 {
		return false
	}
	miss := lifetime.Above(err.Node, func(n *flow.Node) bool {
		return n.Op == flow.Assume && !n.Holds && n.Obj.Kind == flow.Content && n.Obj.Class == sketch.Bool
	})
	if miss == nil || !lifetime.ReturnsError(keep.Frame) {
		return false
	}
	mark := flow.From(keep).Granting(err, flow.Yes).Search(func(p *flow.Path) bool {
		return p.Op == flow.Store && p.Obj == miss.Obj.Args[0] && p.Val.Kind == flow.Const
	}, nil)
	marks := func(n *flow.Node) bool { return n.Op == flow.Store && n.Obj == miss.Obj.Args[0] }
	if mark == nil && lifetime.Above(keep, marks) == nil {
		return false
	}
	c.report(err.Node.Site(), "this runs only once, on the first caller's %s, so its cancellation is kept for every later caller", c.contextName(underCaller(err.Node))).
		step(miss, "only the first caller gets past this").step(err.Node, "it runs under its own context").
		step(keep, "and its error is kept").
		advise("keep the outcome only if there is no error")
	return true
}

// checkCachedError reports a lookup that misses, and fills the cache with the error of its own caller's context.
func (c *checker) checkCachedError(keep *flow.Node, entry *flow.Value) bool {
	if keep.Op != flow.Put || keep.Frame.Remoteness() > 1 || len(c.All(flow.Test)) > 0 {
		return false
	}
	for _, err := range entry.Held() {
		if err.Kind != flow.Result || err.Class != sketch.Error || underCaller(err.Node) == nil || !flow.Own(err.Node, keep) {
			continue
		}
		miss := lifetime.Above(err.Node, func(n *flow.Node) bool {
			return n.Op == flow.Assume && !n.Holds && n.Obj.Class == sketch.Bool && n.Obj.DependsOn(keep.Obj.MayBe)
		})
		checksContext := func(p *flow.Path) bool {
			return p.Op == flow.Wait || p.Op == flow.Assume && p.Obj != err && p.Obj.Class != sketch.Map
		}
		if miss != nil && flow.From(err.Node).Granting(err, flow.Yes).Reach(keep, checksContext) != nil {
			c.report(keep.Site(), "the error that is cached here can be the end of one caller's %s, which every later caller then gets", c.contextName(underCaller(err.Node))).
				step(miss, "only the first caller gets past this").step(err.Node, "it runs under its own context").
				step(keep, "and its error is kept").
				advise("do not cache the outcome if the context has ended")
			return true
		}
	}
	return false
}

// isNamed reports whether something is kept in a field, or under a key that later callers can know.
func isNamed(keep *flow.Node) bool {
	return len(keep.Args) == 0 || keep.Args[0].Class == sketch.String || keep.Args[0].Kind == flow.Param
}

// startsHelper reports whether a private function starts a command and keeps it, unless it has one already.
func (c *checker) startsHelper(keep *flow.Node, command *flow.Value) bool {
	if command.Kind != flow.Result || !lifetime.IsStarted(c.Graph, command) || c.IsExported() {
		return false
	}
	miss := lifetime.Above(keep, func(n *flow.Node) bool { return n.Op == flow.Assume && !n.Holds && n.Obj.LivesAt(keep.Home()) })
	return miss != nil && flow.From(lifetime.Sibling(miss)).Search(func(p *flow.Path) bool { return p.Ends() && !lifetime.Failed(p) }, nil) != nil
}

// fillsCache reports whether a store follows a miss, where a hit would have returned what was there.
func (c *checker) fillsCache(keep *flow.Node) bool {
	home := keep.Home()
	cached := func(v *flow.Value) bool { return v.Kind == flow.Content && v.LivesAt(home) }
	miss := lifetime.Above(keep, func(n *flow.Node) bool {
		if n.Op == flow.Assume && !n.Holds {
			return cached(n.Obj) || n.Obj.Kind == flow.Found && slices.ContainsFunc(n.Obj.Args, cached)
		}
		return n.Op == flow.Share && keep.Within(n)
	})
	if miss == nil || miss.Op == flow.Share {
		return miss != nil && len(c.Func.Results) > 1
	}
	// A start that is refused, or does nothing, the second time is no cache.
	return anyOf(keep.Task.Nodes, func(n *flow.Node) bool {
		usesCached := func(v *flow.Value) bool { return v.DependsOn(cached) && (n.Op == flow.Return || keep.Precedes(n)) }
		followsHit := (n.Op == flow.Return || n.Op == flow.Call) && lifetime.Sibling(miss).Precedes(n)
		return followsHit && slices.ContainsFunc(n.Args, usesCached)
	})
}

// checkHomeMadeFlight reports an entry that other callers wait on, and that gets the error of one caller's context.
func (c *checker) checkHomeMadeFlight(keep *flow.Node, entry *flow.Value) bool {
	if entry.Kind != flow.Object || len(c.All(flow.Test)) > 0 || keep.Loop != nil {
		return false
	}
	ofEntry := func(v *flow.Value) bool {
		return v != nil && slices.ContainsFunc(v.Owners(), func(owner *flow.Value) bool {
			return owner.Kind == flow.Content && owner.LivesAt(keep.Home()) || owner.Kind == flow.Choice && owner.MayBe(entry) ||
				owner.Kind == flow.Result && len(owner.Node.Args) > 0 && owner.Node.Args[0] == keep.Obj
		})
	}
	follower := lifetime.First(c.Nodes, func(n *flow.Node) bool { return (n.Op == flow.Recv || n.Op == flow.Join) && ofEntry(n.Obj) })
	if follower == nil {
		return false
	}
	for _, use := range c.Nodes[keep.ID:] {
		param := underCaller(use)
		if param == nil || use.Wait == follower.Wait && use.Wait != nil || !keep.Precedes(use) {
			continue
		}
		verdict := lifetime.First(use.Task.Nodes, func(n *flow.Node) bool {
			storesError := n.Op == flow.Store && n.Val.Class == sketch.Error && n.Obj.Kind == flow.FieldAddr
			return storesError && (n.Obj.Root().MayBe(entry) || ofEntry(n.Obj)) && use.Precedes(n)
		})
		if verdict != nil && flow.Own(keep, use) {
			c.report(use.Site(), "the shared call runs on the first caller's %s, so its cancellation fails everyone who joined", c.contextName(param)).
				step(keep, "callers share this entry").step(use, "only one of them can cancel the work").
				step(verdict, "its error is kept for all").step(follower, "who wait for it here").
				advise("run it on context.WithoutCancel with a timeout of its own, and let each caller wait under its own context").
				about(keep.Pos())
			return true
		}
	}
	return false
}
