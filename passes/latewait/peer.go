package latewait

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// peer is a late wait for work that reads from a connection which nothing has cut off, or from standard input, which nothing can.
var peer = judge.Form{
	Name: "peer",
	Harm: judge.Hang,
	Find: func(f *judge.Function) {
		for _, a := range missedDeadlines(f) {
			if read := a.heldAt(readsStandardInput); read != nil {
				a.suspect(reason{"what it waits for depends on standard input", read, "not even a Close ends this read", "return without waiting for the reader"})
				continue
			}
			if a.tellsUnseen() {
				continue // that may close the connection
			}
			if read := a.heldAt(func(n *flow.Node) bool { return readsConnection(n) && !a.isCutOff(n) }); read != nil {
				a.suspect(reason{"what it waits for depends on a peer", read, "this lasts until a peer speaks", "close what it waits on first"})
			}
		}
	},
}

func readsConnection(n *flow.Node) bool {
	isConnection := func(v *flow.Value) bool { return v.Class == sketch.Conn }
	holdsOne := func(arg *flow.Value) bool { return slices.ContainsFunc(arg.Held(), isConnection) }
	return n.Op == flow.Call && n.Model.Has(models.Reads) && slices.ContainsFunc(n.Args, holdsOne)
}

func readsStandardInput(n *flow.Node) bool {
	isInput := func(v *flow.Value) bool { return v.Kind == flow.Content && v.Args[0].Name == models.Stdin }
	holdsIt := func(arg *flow.Value) bool { return slices.ContainsFunc(arg.Held(), isInput) }
	return n.Op == flow.Call && n.Model.Has(models.Reads) && slices.ContainsFunc(n.Args, holdsIt)
}

// isCutOff reports whether a close or a deadline may end a worker's read before the wait, or during it.
func (a *aftermath) isCutOff(read *flow.Node) bool {
	cutsOff := func(n *flow.Node) bool {
		switch {
		case !lifetime.Interrupts(n):
			return false
		case n.Task == a.wait.Task:
			return n.Precedes(a.wait)
		}
		return n.Task != read.Task || n.Model.Has(models.Limits)
	}
	return lifetime.Any(interruptions(a.Graph), cutsOff) || lifetime.Any(interruptions(read.Graph()), cutsOff)
}

// interruptions returns the events that may wake another task: closes of channels and connections, deadlines and kills.
func interruptions(g *flow.Graph) []*flow.Node {
	type question struct{}
	return flow.Remember(g, question{}, func() []*flow.Node {
		return lifetime.Filter(g.Nodes, func(n *flow.Node) bool { return n.Op == flow.Close || lifetime.Interrupts(n) })
	})
}
