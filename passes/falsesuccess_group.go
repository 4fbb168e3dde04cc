package passes

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// checkSkippedShare reports a task of an errgroup that skips its share of the results without an error, so that Wait gives nil.
// That is right if another task has failed, but the caller's context can end too.
func (c *checker) checkSkippedShare(expiry *flow.Node) {
	task, ctx := expiry.Task, expiry.Context()
	if ctx == nil || expiry.Loop != nil || expiry.Frame != task.Frame() || !expiry.Frame.Own || !lifetime.ReturnsError(task.Frame()) {
		return
	}
	join := lifetime.First(c.All(flow.Join), func(n *flow.Node) bool { return lifetime.Joins(n, task) && n.Frame.Own })
	if join == nil || lifetime.Failure(join) == nil || lifetime.FromCaller(ctx) == nil || len(join.Frame.Func.Results) < 2 || !lifetime.ReturnsError(join.Frame) {
		return
	}
	skip := flow.From(expiry).Search(verdict{c, expiry, task.Frame()}.returnsNil, func(p *flow.Path) bool {
		return lifetime.Acts(p.Node) || p.Op == flow.Store && !p.Private() || lifetime.Branches(p.Node)
	})
	contributes := func(n *flow.Node) bool {
		return (n.Op == flow.Store || n.Op == flow.Put) && n.Frame.Own && n.Val.Class != sketch.Error && isOuter(n.Obj, task) && expiry.Wait.Precedes(n)
	}
	if skip == nil || !anyOf(task.Nodes, contributes) || expiry.Wait.Blocks() && !anyOf(expiry.Wait.Arms, lifetime.Awaits) {
		return
	}
	success := flow.From(join).Granting(lifetime.Failure(join), flow.No).Search(verdict{c, join, join.Frame}.returnsNil, func(p *flow.Path) bool {
		return len(lifetime.Uses(p.Node)) > 0 || p.Op == flow.Wait || p.Model.Has(models.Polls)
	})
	if success != nil {
		c.report(skip.Pos(), "when %s, the function returns a nil error with its work skipped, so its caller takes that for success", c.cause(expiry)).
			step(expiry, "the task gives up here").step(join, "so this sees no failure").step(success.Node, "and part of the result is missing").
			advise("return the context's error").about(expiry.Pos()).strictIf(c.isMoot(ctx))
	}
}

// isOuter reports whether addr is, or is an element of, something that was made before the task started.
func isOuter(addr *flow.Value, task *flow.Task) bool {
	if addr.Kind == flow.ElemAddr {
		addr = addr.Args[0]
	}
	return addr.Before(task.Entry)
}
