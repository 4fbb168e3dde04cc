package expiredctx

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// lastResult is a loop that works on an errgroup's results under the group's context, while a goroutine waits
// for the group and then closes their channel. The context ends as soon as the last result is sent.
var lastResult = judge.Form{
	Name: "lastresult",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		for _, join := range f.All(flow.Join) {
			ctx := join.Obj.GroupContext()
			if ctx == nil || join.Task.Mode != flow.Goroutine || !join.Frame.Own {
				continue
			}
			for _, recv := range readersAfter(join, ctx.Node.Task) {
				for _, use := range recv.Loop.Nodes() {
					if !lifetime.StartsWork(use) || !slices.Contains(lifetime.Passed(use), ctx) {
						continue
					}
					f.Suspect(use.Site(), "%s ends with the group's last task, so %s can give up on the last results", f.ContextName(ctx), f.Callee(use.Site())).
						Step(join, "Wait ends the group's context, even on success").Step(recv, "while results are still taken here").Step(use, "and this needs a live one").
						Advise("work on the results under the context that the group's was made from").
						CausedAt(join.Site()).About(join.Site()).Needs(f.Heeds(use))
				}
			}
		}
	},
}

// readersAfter returns the receives by which a task drains a channel that is closed after the join.
func readersAfter(join *flow.Node, reader *flow.Task) (readers []*flow.Node) {
	drains := func(n *flow.Node) bool {
		isOwnReceive := n.Op == flow.Recv && n.Task == reader && n.Frame.Own
		return isOwnReceive && n.Loop != nil && lifetime.Alone(n)
	}
	for _, closing := range lifetime.Filter(join.Following(), lifetime.Is(flow.Close)) {
		readers = append(readers, lifetime.Filter(join.Graph().On(closing.Obj), drains)...)
	}
	return readers
}
