package passes

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
)

// checkSkippedWalk reports a walk whose callback ends it on cancellation with SkipAll, which the walk takes for success.
func (c *checker) checkSkippedWalk(expiry *flow.Node) {
	walk := expiry.Task.Origin
	skips := func(p *flow.Path) bool {
		return p.Ends() && len(p.Args) == 1 && models.EndsWalk(p.Value(p.Args[0]).Sentinel())
	}
	skip := flow.From(expiry).Search(skips, func(p *flow.Path) bool { return p.Op == flow.Store || lifetime.Acts(p.Node) })
	if skip == nil || expiry.Context() == nil || !walk.Frame.Own || !lifetime.ReturnsError(walk.Frame) {
		return
	}
	returns := func(p *flow.Path) bool { return p.Op == flow.Return && p.Frame == walk.Frame && !lifetime.Failed(p) }
	if ret := flow.From(walk).Granting(lifetime.Failure(walk), flow.No).Search(returns, at(lifetime.Is(flow.Wait))); ret != nil {
		c.report(skip.Pos(), "when %s, the walk is ended with SkipAll, so the function returns a nil error with work left undone", c.cause(expiry)).
			step(skip.Node, "the walk takes this for success").step(ret.Node, "and no error says otherwise").
			advise("return the context's error").strictIf(c.isMoot(expiry.Context()))
	}
}
