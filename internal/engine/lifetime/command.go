package lifetime

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/models"
)

// maxCommandTrace bounds the callers and fields through which a command is traced.
const maxCommandTrace = 3

// CommandSettings returns the stores to one field of a command, wherever the package makes, keeps or prepares it.
func CommandSettings(g *flow.Graph, command *flow.Value, field string) []*flow.Node {
	type question struct{ *flow.Value }
	stores := flow.Remember(g, question{command}, func() []*flow.Node { return commandStores(g, command, maxCommandTrace) })
	return Filter(stores, func(store *flow.Node) bool { return store.Home() == field })
}

func commandStores(g *flow.Graph, command *flow.Value, depth int) (stores []*flow.Node) {
	for _, self := range append([]*flow.Value{command}, command.Alts()...) {
		for _, field := range self.Parts() {
			stores = append(stores, field.Stores()...)
		}
		for _, helper := range helpersOf(g, self) {
			stores = append(stores, helper.All(flow.Store)...)
		}
	}
	if depth == 0 {
		return stores
	}
	for _, home := range command.Homes() {
		for _, store := range g.Package.Settings(home) {
			if store.Home() == home {
				stores = append(stores, commandStores(store.Graph(), store.Val, depth-1)...)
			} else if store.Obj.Kind == flow.FieldAddr && store.Obj.Args[0].LivesAt(home) {
				stores = append(stores, store)
			}
		}
	}
	if command.Kind == flow.Param && command.Frame.Caller == nil {
		calls, _ := Calls(g)
		for _, call := range calls {
			if int(command.Int) < len(call.Args) {
				stores = append(stores, commandStores(call.Graph(), call.Args[command.Int], depth-1)...)
			}
		}
	}
	return stores
}

// helpersOf returns the graphs of the functions, not looked into, that make v or are given it.
func helpersOf(g *flow.Graph, v *flow.Value) (helpers []*flow.Graph) {
	calls := Filter(g.Carrying(v), Is(flow.Call))
	if v.Kind == flow.Result {
		calls = append(calls, v.Node)
	}
	for _, call := range calls {
		if helper := g.Package.Graph(call.Name); helper != nil {
			helpers = append(helpers, helper)
		}
	}
	return helpers
}

// PipedCommand returns the command for whose output n waits until every process that has the pipe has closed it, or nil.
func PipedCommand(n *flow.Node) *flow.Value {
	command := copiedCommand(n)
	if pipe := pipeReadBy(n); pipe != nil && !isClosedDuring(n, pipe) {
		command = pipe.Node.Args[0]
	}
	if command == nil || len(CommandSettings(n.Graph(), command, models.WaitDelay)) > 0 {
		return nil
	}
	return command
}

// copiedCommand returns the command that n waits for, if its output is copied through a pipe; or nil.
func copiedCommand(n *flow.Node) *flow.Value {
	if n.Op != flow.Call || n.Model.Fails != models.Killed {
		return nil
	}
	g, command := n.Graph(), n.Args[0]
	needsPipe := func(store *flow.Node) bool { return store.Val.Kind != flow.Zero && store.Val.Type() != "os.File" }
	outputs := slices.Concat(CommandSettings(g, command, models.Stdout), CommandSettings(g, command, models.Stderr))
	if givesOutput := len(n.Results) > 1; givesOutput || Any(outputs, needsPipe) {
		return command
	}
	return nil
}

// pipeReadBy returns the end of a command's pipe that n reads from, or nil.
func pipeReadBy(n *flow.Node) *flow.Value {
	if n.Op != flow.Call || !n.Model.Has(models.Reads) {
		return nil
	}
	for _, arg := range n.Args {
		for _, v := range arg.Held() {
			if v.Kind == flow.Result && models.OpensPipe(v.Node.Name) {
				return v
			}
		}
	}
	return nil
}

// isClosedDuring reports whether another task may close a pipe under its reader, as the command's Wait does once the process has gone.
func isClosedDuring(read *flow.Node, pipe *flow.Value) bool {
	g, command := read.Graph(), pipe.Node.Args[0]
	followsReader := func(n *flow.Node) bool {
		return Any(n.Task.Nodes, func(join *flow.Node) bool { return Joins(join, read.Task) && join.Precedes(n) })
	}
	return Any(slices.Concat(g.Carrying(pipe), g.Carrying(command)), func(n *flow.Node) bool {
		closes := Closes(n) || n.Model.Fails == models.Killed
		return closes && n.Task != read.Task && !followsReader(n)
	})
}
