package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
)

// checkSharedShutdown reports a call that, when its own caller gives up, stops what the receiver's other callers use.
func (c *checker) checkSharedShutdown(expiry *flow.Node) {
	ctx := expiry.Context()
	if ctx == nil || callersOwn(ctx) == nil {
		return
	}
	if !expiry.Frame.Own || expiry.Loop != nil || expiry.Task.Mode != flow.Main || len(c.Func.Results) < 2 {
		return
	}
	reply := lifetime.First(expiry.Wait.Arms, func(arm *flow.Node) bool { return arm.Op == flow.Recv && arm.Obj.Kind == flow.Channel })
	isCondition := func(d *flow.Node) bool { return d.Op == flow.Assume && expiry.Dominates(d) && d.Frame.Own }
	shutdown := lifetime.First(lifetime.Below(expiry), func(n *flow.Node) bool {
		stops := n.Op == flow.Close || n.Op == flow.Cancel
		stopsField := stops && n.Obj.Kind == flow.Content && n.Obj.Args[0].Root().Kind == flow.Param
		return stopsField && n.Deferred == nil && lifetime.Above(n, isCondition) == nil
	})
	isRequest := func(n *flow.Node) bool { return n.Val.Holds(reply.Obj) && n.Precedes(expiry) }
	if reply == nil || shutdown == nil || !anyOf(c.All(flow.Send), isRequest) {
		return
	}
	c.report(shutdown.Site(), "when one caller's %s, this stops what all callers share", c.cause(expiry)).
		step(expiry, "one caller gives up").step(shutdown, "and everyone loses this").
		advise("leave the shared workers running, and cancel only this caller's request")
}

// checkPoolShutdown reports a call that uses its receiver's pool for one request, and shuts it down if its own caller gives up.
func (c *checker) checkPoolShutdown(shutdown *flow.Node) {
	owners := shutdown.Args[0].Owners() // the method may be that of something embedded in the pool
	i := slices.IndexFunc(owners, func(v *flow.Value) bool { return v.Kind == flow.Content && v.Args[0].Root().Kind == flow.Param })
	if i < 0 || shutdown.Deferred != nil || shutdown.Frame.Remoteness() > 1 {
		return
	}
	pool := owners[i]
	trigger := lifetime.Above(shutdown, func(n *flow.Node) bool { return n.Context() != nil && anyOf(n.Wait.Arms, lifetime.Awaits) })
	var ctx *flow.Value
	if trigger != nil {
		ctx = trigger.Context()
	} else if shutdown.Task.Mode == flow.AfterDone {
		trigger, ctx = shutdown.Task.Origin, shutdown.Task.Origin.Obj
	}
	request := lifetime.First(c.Nodes, func(n *flow.Node) bool {
		callsPool := n.Model.Has(models.Remote) && len(n.Args) > 0 && n.Args[0] == pool
		submits := n.Op == flow.Spawn && n.Obj == pool
		return (callsPool || submits) && n.Loop == nil
	})
	if ctx == nil || trigger.Loop != nil || callersOwn(ctx) == nil || request == nil || !flow.Own(trigger, shutdown) {
		return
	}
	c.report(shutdown.Site(), "when one caller's %s ends, this stops what all callers share", c.contextName(ctx)).
		step(trigger, "one caller gives up").step(shutdown, "and everyone loses this").
		advise("leave the pool open, and cancel only this caller's request")
}
