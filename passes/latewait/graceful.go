package latewait

import (
	"cmp"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
)

// graceful is a graceful stop of a server with no limit: one client that stays keeps it from ending.
var graceful = judge.Form{
	Name: "graceful",
	Harm: judge.Hang,
	Find: func(f *judge.Function) {
		for _, stop := range slices.Concat(f.All(flow.Call), f.All(flow.Join)) {
			if !models.AwaitsClients(stop.Name) || !isLeftUnlimited(stop) {
				continue
			}
			if isRaced(stop.Task) || isCutShort(stop) {
				continue // the limit lies elsewhere
			}
			advice := "give it a context with a timeout, and close the server if that passes"
			if stop.Op == flow.Join {
				advice = "call it in a goroutine, and call Stop if a timeout passes first"
			}
			f.Suspect(stop.Site(), "%s has no limit, so one request or stream that stays open keeps the server from stopping", f.Callee(stop.Site())).
				Step(lifetime.Above(stop, lifetime.Expires), "the shutdown begins here").Step(stop, "this waits for every client").
				Advise("%s", advice).Needs(f.HoldsUp(stop), f.KeepsClients(stop), f.LacksOuterLimit(stop))
		}
	},
}

// isLeftUnlimited reports whether it is the function's own doing that a graceful stop has no context that can end.
func isLeftUnlimited(stop *flow.Node) bool {
	if stop.Op == flow.Join {
		return stop.Frame.Own
	}
	ctx := stop.Args[1]
	isOwnChoice := func(v *flow.Value) bool { return v.Kind == flow.Background && v.Frame.Own }
	return lifetime.NeverEnds(stop.Graph(), ctx) && slices.ContainsFunc(lifetime.Lineage(ctx), isOwnChoice)
}

// isRaced reports whether a task is, or only ever runs in, a goroutine whose waiter can give up.
func isRaced(task *flow.Task) bool {
	if task.Mode == flow.Main {
		return lifetime.EveryCall(task.Entry.Graph(), func(call lifetime.Call) bool { return call.Task.Mode != flow.Main && isRaced(call.Task) })
	}
	return isLeftToFinish(task) && !lifetime.Unawaited(task)
}

// isCutShort reports whether the server is also stopped by force, first or meanwhile, or a watchdog is set.
func isCutShort(stop *flow.Node) bool {
	g, server := stop.Graph(), cmp.Or(stop.Obj, lifetime.Receiver(stop))
	forces := func(n *flow.Node) bool {
		isForce := lifetime.Interrupts(n) && !models.AwaitsClients(n.Name) && lifetime.Receiver(n).MayBe(server)
		return isForce && (n.Task != stop.Task || n.Dominates(stop))
	}
	endsProcess := func(task *flow.Task) bool {
		waitsForTime := task.Mode == flow.AfterTimer || lifetime.Any(task.Nodes, lifetime.Bounds)
		return task != stop.Task && task.Exit == nil && waitsForTime && !lifetime.Any(task.Nodes, lifetime.Is(flow.Head))
	}
	return lifetime.Any(g.All(flow.Call), forces) || slices.ContainsFunc(g.Tasks, endsProcess)
}
