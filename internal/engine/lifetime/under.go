package lifetime

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
)

// WorkUnder returns the goroutines that may run until a derived context ends.
func WorkUnder(ctx *flow.Value) []*flow.Task {
	type question struct{ *flow.Value }
	g := ctx.Node.Graph()
	return flow.Remember(g, question{ctx}, func() []*flow.Task {
		return slices.DeleteFunc(slices.Clone(g.Tasks), func(task *flow.Task) bool {
			return task.Mode != flow.Goroutine || !Any(Nodes(task), func(n *flow.Node) bool { return MayWatch(n, ctx) })
		})
	})
}

// StartsWorkUnder reports whether n starts a goroutine that may run until a derived context ends, or is the head of a loop that does so for each item.
func StartsWorkUnder(n *flow.Node, ctx *flow.Value) bool {
	switch n.Op {
	case flow.Spawn:
		return slices.Contains(WorkUnder(ctx), n.Started)
	case flow.Head:
		return n.Loop.Counted && slices.ContainsFunc(WorkUnder(ctx), func(work *flow.Task) bool { return n.Loop.Contains(work.Origin) })
	}
	return false
}
