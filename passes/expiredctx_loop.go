package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
)

// checkChained reports a loop that derives each pass's context from the one that the pass before has cancelled.
func (c *checker) checkChained(derive *flow.Node) {
	if derive.Loop == nil || !derive.Frame.Own || derive.Obj.Args[0].Kind != flow.Choice {
		return
	}
	again := flow.From(derive).Reach(derive, nil)
	if again == nil || again.Before.Value(derive.Obj.Args[0]) != derive.Obj {
		return
	}
	cancel := again.Last(func(p *flow.Path) bool { return p.Op == flow.Cancel && p.Obj == derive.Results[1] })
	use := lifetime.First(derive.Loop.Nodes(), func(n *flow.Node) bool { return lifetime.StartsWork(n) && lifetime.Watches(n, derive.Obj) })
	if cancel != nil && use != nil {
		c.report(derive.Pos(), "each pass derives %s from the one that the pass before has cancelled, so only the first can work", c.contextName(derive.Obj)).
			step(cancel.Node, "the first pass cancels it here").step(derive, "the second derives from it").
			step(use, "so this gives up at once").
			advise("give each pass's context a variable of its own").strictIf(c.InTest)
	}
}

// checkReused reports a loop that cancels a context from outside it, and works under that in its next pass.
func (c *checker) checkReused(derive *flow.Node) {
	if derive.Model.Effect != models.Derive || !derive.Frame.Own {
		return
	}
	ctx := derive.Obj
	for _, cancel := range c.On(derive.Results[1]) {
		if cancel.Op != flow.Cancel || cancel.Obj.Kind != flow.CancelFunc || cancel.Task != derive.Task || cancel.Deferred != nil || cancel.Loop == nil || cancel.Loop.Renews(ctx) {
			continue
		}
		needs := func(n *flow.Node) bool { return lifetime.StartsWork(n) && slices.Contains(lifetime.Uses(n), ctx) }
		use := flow.From(cancel).Search(func(p *flow.Path) bool {
			starts := p.Op == flow.Spawn && p.Started.Mode == flow.Goroutine && slices.Contains(p.Started.Frame().Args, ctx)
			return p.ID < cancel.ID && (needs(p.Node) || starts)
		}, func(p *flow.Path) bool {
			return !cancel.Loop.Contains(p.Node) || p.Context() != nil && p.Frame.Own || p.Op == flow.Again && p.SetsFlag()
		})
		if use != nil && !use.Passes(lifetime.ReadsState) && !use.Passes(isGathering) {
			c.report(use.Site(), "an earlier pass has cancelled %s, so %s gives up at once", c.contextName(ctx), c.callee(use.Site())).
				step(derive, "it is made only once").step(cancel, "one pass cancels it here").step(use.Node, "and the next needs a live one").
				advise("make a context for each pass").about(cancel.Site()).strictIf(c.InTest)
			return
		}
	}
}

// isGathering reports whether n takes the result of other work, as a loop does that cancels the rest and goes on collecting.
func isGathering(n *flow.Node) bool { return n.Op == flow.Recv && lifetime.Awaits(n) && n.Frame.Own }

// checkLastResult reports a loop that works on a group's results under the group's context, while a goroutine waits
// for the group and then closes their channel. The context ends as soon as the last result is sent.
func (c *checker) checkLastResult(join *flow.Node) {
	ctx := join.Obj.GroupContext()
	if ctx == nil || join.Task.Mode != flow.Goroutine || !join.Frame.Own {
		return
	}
	for _, recv := range c.All(flow.Recv) {
		closes := func(n *flow.Node) bool { return n.Op == flow.Close && n.Obj == recv.Obj && join.Precedes(n) }
		if recv.Task != ctx.Node.Task || recv.Loop == nil || !recv.Frame.Own || !lifetime.Alone(recv) || !anyOf(join.Task.Nodes, closes) {
			continue
		}
		if use := lifetime.First(recv.Loop.Nodes(), func(n *flow.Node) bool {
			return n.Op == flow.Call && lifetime.StartsWork(n) && slices.Contains(lifetime.Passed(n), ctx)
		}); use != nil {
			c.report(use.Site(), "%s ends with the group's last task, so %s can give up on the last results", c.contextName(ctx), c.callee(use.Site())).
				step(join, "Wait ends the group's context, even on success").step(recv, "while results are still taken here").step(use, "and this needs a live one").
				advise("work on the results under the context that the group's was made from").about(join.Site()).strictIf(c.InTest)
			return
		}
	}
}
