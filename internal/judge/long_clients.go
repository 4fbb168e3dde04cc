package judge

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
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
	return unknown("How long the server's requests last cannot be seen.")
}
