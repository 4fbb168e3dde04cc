package judge

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
)

// KeepsClients is TakesLong for the graceful stop of a server: can a client keep a request open for long?
func (f *Function) KeepsClients(stop *flow.Node) Answer {
	limitsAnswers := func(server *flow.Value) bool { return f.setsLimit(server, []string{models.WriteTimeout}) }
	if stop.Op == flow.Call && slices.ContainsFunc(f.selves(stop.Args[0]), limitsAnswers) {
		return no("The server's WriteTimeout ends a stream, and the answer to a slow client.")
	}
	if stop.Op == flow.Join && models.Member(f.Func.Name) == models.Member(stop.Name) {
		return no("The method only passes the graceful stop on, so the limit is for its caller to set.")
	}
	if stop.Op == flow.Join && f.Source.ServesOnlyUnaryCalls() {
		return no("No service that the package registers has a stream, and a plain call ends by itself.")
	}
	if stop.Op == flow.Join && lifetime.Above(stop, signalsOwnStop) != nil {
		return no("The server's owner gives its signal to stop first, which is how streams are ended.")
	}
	if isHook(stop.Task) {
		return no("It is a hook that gets no context, so the limit is for whatever runs the hooks to set.")
	}
	if stop.Op == flow.Call && f.offersForce(stop) {
		return no("The function stops the server by force if its caller asks, so the limit is for the caller to set.")
	}
	if stop.Op == flow.Call && f.isNeverSet(stop.Args[0]) {
		return no("Nothing sets the variable that holds the server.")
	}
	return unknown("How long the server's requests last cannot be seen.")
}

// isHook reports whether a task is a function that takes nothing, and is handed to other code to keep.
func isHook(task *flow.Task) bool {
	return task.Mode == flow.Escaped && task.Origin != nil && task.Origin.Op != flow.Return && len(task.Frame().Args) == 0
}

// signalsOwnStop reports whether n cancels a context, or closes a channel, that is kept in a field.
func signalsOwnStop(n *flow.Node) bool {
	if n.Obj == nil || n.Obj.Kind != flow.Content || n.Obj.Args[0].Kind != flow.FieldAddr {
		return false
	}
	isCancel := func(v *flow.Value) bool { return v.Kind == flow.CancelFunc }
	return n.Op == flow.Cancel || n.Op == flow.Close || n.Op == flow.Call && slices.ContainsFunc(lifetime.Sources(n.Graph(), n.Obj), isCancel)
}

// offersForce reports whether a parameter chooses between a graceful stop and closing the same server.
func (f *Function) offersForce(stop *flow.Node) bool {
	closes := func(n *flow.Node) bool { return lifetime.Closes(n) && n.Args[0].Matches(stop.Args[0]) }
	return lifetime.Above(stop, func(test *flow.Node) bool {
		if test.Op != flow.Assume || test.Obj.Kind != flow.Param {
			return false
		}
		other := lifetime.Sibling(test)
		return other != nil && lifetime.AnyBelow(other, closes)
	}) != nil
}

// isNeverSet reports whether v is read from a package variable that no code gives a value.
func (f *Function) isNeverSet(v *flow.Value) bool {
	if v.Kind != flow.Content || v.Args[0].Kind != flow.Global {
		return false
	}
	variable := f.Package.Object(v.Args[0].Name)
	return variable != nil && f.Source.IsNeverSet(variable)
}
