package lifetime

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
)

// StartCommand is the call after which a command runs on beside its caller.
const StartCommand = "os/exec.Cmd.Start"

// IsStarted reports whether the graph starts a command.
func IsStarted(g *flow.Graph, command *flow.Value) bool {
	return Any(g.Carrying(command), func(n *flow.Node) bool { return n.Name == StartCommand && n.Args[0] == command })
}

// KeepsForLater reports whether an object has ctx in a field that another function may use for more than its values.
func KeepsForLater(g *flow.Graph, object, ctx *flow.Value) bool {
	outlasts := func(alt *flow.Value) bool { return !slices.Contains(CertainLineage(alt), ctx) }
	for _, field := range object.Parts() {
		stores := field.Stores()
		if len(stores) != 1 || stores[0].Op != flow.Store || slices.ContainsFunc(stores[0].Val.Alts(), outlasts) {
			continue
		}
		users, all := g.Package.Users(field.Name)
		if !all || slices.ContainsFunc(users, func(user *flow.Graph) bool { return user.Func != g.Func && worksUnder(user, field.Name) }) {
			return true
		}
	}
	return false
}

// worksUnder reports whether a function does work under the context that lives at home.
func worksUnder(g *flow.Graph, home string) bool {
	comesFromHome := func(ctx *flow.Value) bool {
		return slices.ContainsFunc(Lineage(ctx), func(v *flow.Value) bool { return v.LivesAt(home) })
	}
	return Any(g.Nodes, func(n *flow.Node) bool {
		return (n.Op == flow.Recv || Works(n)) && slices.ContainsFunc(Uses(n), comesFromHome)
	})
}
