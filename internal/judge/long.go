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

// FacesPeers answers, for a server and the call that starts it: can it take long to hear from its clients?
func (t *Trace) FacesPeers(server, serve *link.Node) Answer {
	switch {
	case server.Has(outline.Local), serve.Has(outline.Local), t.ServesOnlyProfiler(server):
		return no("It listens only on this machine, or serves only the profiler.")
	case server.Has(outline.Explained):
		return no("A comment tells gosec that it needs no timeouts.")
	case server == serve && serve.IsOptionalAside():
		return no("It runs beside the program, and only if it is switched on, as a server for debugging or metrics does.")
	}
	return unknown("A proxy in front of it may limit slow clients.")
}

// Outlasts answers, for a slow use that is cut off from a context: can it take longer than the caller allows?
func (t *Trace) Outlasts(use *link.Use, ctx link.Atom) Answer {
	limit := t.ClientLimit(use.Last())
	switch {
	case ctx.Ending != ByDeadline:
		return unknown("No deadline is seen above it, so perhaps only a cancellation is lost.")
	case use.IsTimed():
		return unknown("It gets a timeout of its own further down.")
	case t.cacheLimits(use, ctx):
		return unknown("The cache's client gives up after %v by default.", cacheLimit)
	case limit.Lacking && !limit.Unknown, t.clientOutlasts(use, ctx):
		return yes("Nothing else ends it in time.")
	}
	return unknown("Its client may have a timeout that ends it in time.")
}

// clientOutlasts reports whether a use's client has a timeout that is known to be no shorter than a context's deadline.
func (t *Trace) clientOutlasts(use *link.Use, ctx link.Atom) bool {
	return slices.ContainsFunc(t.ClientLimit(use.Last()).Timeouts, func(timeout *link.Node) bool {
		least, _, known := link.Bounds(t.Values(timeout.Arg(0)))
		return known && least.N >= ctx.N
	})
}
