package passes

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
)

// cancelsKept reports a body or stream that the function keeps in its caller's object, and cancels on its way out.
func (c *checker) cancelsKept(cancel *flow.Node, ctx *flow.Value) bool {
	if cancel.Deferred == nil || !cancel.Deferred.Frame.Own {
		return false
	}
	for _, store := range c.keepings() {
		if store.Op != flow.Store || store.Task != cancel.Task || store.ID < ctx.Node.ID || store.Obj.Root().Kind != flow.Param {
			continue
		}
		kept := responseOf(store.Val)
		if kept.Kind != flow.Result || c.dependent(store.Val, ctx) != kept || kept.Node.Model.Has(models.Carries) {
			continue
		}
		cut := flow.From(store).Reach(cancel, func(p *flow.Path) bool { return lifetime.Works(p.Node) || p.Blocks() || p.AssumesFailure() })
		if cut == nil || cut.Search(lifetime.IsExit, func(p *flow.Path) bool { return p.Ends() && lifetime.Failed(p) || lifetime.Closes(p.Node) }) == nil {
			continue
		}
		c.report(cancel.Site(), "%s is cancelled before the result of %s is used, so that use fails", c.contextName(ctx), c.callee(kept.Node.Site())).
			step(kept.Node, "this depends on %s", c.contextName(ctx)).step(store, "it is kept here for later").step(cancel, "and cancelled here").
			advise("keep the cancel function with it, and call that when it is closed").about(ctx.Node.Site())
		return true
	}
	return false
}
