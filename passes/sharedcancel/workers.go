package sharedcancel

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// workers is a call that sends a request to its receiver's workers and, if its own caller gives up, stops them for everyone.
var workers = judge.Form{
	Name: "workers",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		if len(f.Func.Results) < 2 {
			return // what gives only an error may be the shutdown itself
		}
		for _, expiry := range lifetime.Expiries(f.Graph) {
			if !isCallersOwnWait(expiry) {
				continue
			}
			shutdowns := lifetime.Filter(lifetime.Below(expiry), func(n *flow.Node) bool { return alwaysStopsField(n, expiry) })
			if len(shutdowns) == 0 || !awaitsReply(f, expiry) {
				continue
			}
			for _, shutdown := range shutdowns {
				suspectShutdown(f, expiry, shutdown, expiry.Context()).Advise("leave the shared workers running, and cancel only this caller's request")
			}
		}
	},
}

func isCallersOwnWait(expiry *flow.Node) bool {
	isOneWait := expiry.Frame.Own && expiry.Loop == nil && expiry.Task.Mode == flow.Main
	return isOneWait && expiry.Context() != nil && callersOwn(expiry.Context()) != nil
}

// awaitsReply reports whether a wait is for a channel that the function has sent off with a request.
func awaitsReply(f *judge.Function, expiry *flow.Node) bool {
	isRequest := func(n *flow.Node) bool { return n.Op == flow.Send && n.Precedes(expiry) }
	return lifetime.Any(expiry.Wait.Arms, func(arm *flow.Node) bool {
		return arm.Op == flow.Recv && arm.Obj.Kind == flow.Channel && lifetime.Any(f.Carrying(arm.Obj), isRequest)
	})
}

// alwaysStopsField reports whether n closes or cancels a field, with no test since the expiry of whether others still need it.
func alwaysStopsField(n, expiry *flow.Node) bool {
	stops := n.Op == flow.Close || n.Op == flow.Cancel
	if !stops || n.Deferred != nil || !isHeldByParameter(n.Obj) {
		return false
	}
	return lifetime.Above(n, func(d *flow.Node) bool { return d == expiry || d.Op == flow.Assume && d.Frame.Own }) == expiry
}

func suspectShutdown(f *judge.Function, trigger, shutdown *flow.Node, ctx *flow.Value) *judge.Candidate {
	return f.Suspect(shutdown.Site(), "when one caller's %s ends, this stops what all callers share", f.ContextName(ctx)).
		Step(trigger, "one caller gives up").Step(shutdown, "and everyone loses this").
		CausedAt(trigger.Site()).Needs(f.CanEnd(ctx, judge.MidRun))
}
