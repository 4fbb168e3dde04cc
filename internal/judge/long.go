package judge

import (
	"math"
	"time"

	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// tolerableWait is the longest delay that someone who has cancelled puts up with.
const tolerableWait = 5 * time.Second

// TakesLong answers: can this call or pause take long?
func (f *Function) TakesLong(n *flow.Node) Answer {
	switch {
	case n.Op == flow.Wait && lifetime.Pauses(n):
		return pauseTakesLong(n)
	case n.Model.Has(models.Remote | models.Reads):
		return f.callTakesLong(n)
	}
	return unknown("How long it takes cannot be seen.")
}

func pauseTakesLong(pause *flow.Node) Answer {
	length := lifetime.Duration(lifetime.First(pause.Arms, (*flow.Node).Timed))
	if length == nil || pause.Loop == nil {
		return unknown("The length of the pause cannot be seen.")
	}
	switch longest := lifetime.Longest(length, pause.Loop); {
	case math.IsInf(longest, 1):
		return unknown("The pause has no bound in sight.")
	case longest < float64(tolerableWait):
		return no("The pause is over within %v.", tolerableWait)
	}
	return yes("The pause can last %v or more.", tolerableWait)
}

// TakesLong answers: can this call or wait take long?
func (t *Trace) TakesLong(n *link.Node) Answer {
	switch {
	case n.Has(outline.Local):
		return no("The peer is on this machine.")
	case n.IsSlow():
		return yes("It waits for another process.")
	}
	return unknown("How long it takes cannot be seen.")
}

// FacesPeers answers, for a server or the call that makes one: can it take long to hear from its clients?
func (t *Trace) FacesPeers(server *link.Node) Answer {
	isLocal := func(store *link.Node) bool { return store.Has(outline.Local) }
	if server.Has(outline.Local) || slices.ContainsFunc(t.Stores(server, models.ServerAddress), isLocal) {
		return no("It listens only on this machine.")
	}
	return unknown("A proxy in front of it may limit slow clients.")
}
