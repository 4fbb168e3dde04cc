package passes

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

func init() { unported["ignoreddone"] = checkIgnoredDoneRule }

// checkIgnoredDoneRule reports cancellation that is noticed, with nothing following from it.
func checkIgnoredDoneRule(c *checker) {
	for _, call := range c.All(flow.Call) {
		asks := call.Model.Effect == models.Done || call.Model.Effect == models.Err
		if asks && call.Flags&sketch.Unused != 0 && call.Frame.Own {
			c.reportThrownAway(call)
		}
	}
	for _, arm := range c.All(flow.Recv) {
		if len(arm.Wait.Arms) < 2 && !repeatsForGood(arm) {
			continue
		}
		if !arm.Task.Frame().Own && arm.Obj.Kind != flow.Channel {
			continue
		}
		if arm.Context() == nil {
			_ = arm.Loop != nil && arm.Flags&sketch.Unused != 0 && c.source.ReceivesSignal(arm.Pos()) && c.spins(arm)
			continue
		}
		if !lifetime.Expires(arm) {
			continue
		}
		if !lifetime.Near(arm) {
			_ = arm.Loop != nil && len(arm.Loop.Exits()) == 0 && arm.Frame.Remoteness() == 1 && c.spins(arm)
			continue
		}
		_ = c.dropsCheck(arm) || c.proceedsUnpermitted(arm) || c.spins(arm) || c.proceedsUnpaced(arm) || c.proceedsUnready(arm) || c.fallsThrough(arm) || c.proceedsUnanswered(arm)
	}
}

// repeatsForGood reports whether a bare wait for a context is in a loop that can neither end nor get another context.
func repeatsForGood(arm *flow.Node) bool {
	ctx := arm.Context()
	if ctx == nil || ctx.Kind == flow.Choice || ctx.Kind == flow.Content || arm.Loop == nil {
		return false
	}
	return len(arm.Loop.Exits()) == 0 && !anyOf(arm.Loop.Nodes(), func(n *flow.Node) bool { return len(n.Next) == 0 })
}

func (c *checker) reportThrownAway(call *flow.Node) {
	name := c.subject(call, "the context")
	if call.Model.Effect == models.Err {
		found := c.report(call.Pos(), "the result of %s.Err is thrown away, so the code goes on after %s has ended", name, name).
			advise("return the error if it is not nil").strictIf(c.InTest)
		if len(call.Prev) == 1 && call.Prev[0].Context() != nil {
			found.about(call.Prev[0].Site())
		}
		return
	}
	found := c.report(call.Pos(), "%s.Done only returns a channel: this call neither waits for %s nor cancels it", name, name).
		advise("receive from the channel to wait, or call the cancel function to cancel").strictIf(c.InTest && call.Deferred == nil)
	if ctx := call.Args[0]; ctx.Kind == flow.Derived {
		found.about(ctx.Node.Site())
	}
}
