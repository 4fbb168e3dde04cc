package judge

import (
	"time"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// cacheLimit is how long a Redis client waits for a reply by default.
const cacheLimit = 3 * time.Second

// Suffers answers: is the holder of a context worse off, because a slow use does not get it?
func (t *Trace) Suffers(use *link.Use, hold *link.Hold) Answer {
	peer, ctx := t.PeerOf(use.Last()), hold.Context
	switch {
	case peer == link.Unmodelled && !t.isPlainWithoutModel(use, hold):
		return no("The call is not known to wait for another process.")
	case t.cacheLimits(use, ctx) && (!t.isSlip(use, hold) || hold.IsDeclined()):
		return no("The cache's client limits each command.")
	case t.isSlip(use, hold):
		return yes("")
	case use.IsTimed() && ctx.Ending != link.ByDeadline:
		return no("It gets a timeout of its own, and no deadline is seen above it.")
	case use.Last().Op == outline.Wait && !isForOneCaller(ctx):
		return no("Neither is the context known to be a request's or to have a deadline, nor the wait to take long.")
	case hold.Distance() == 0, t.clientOutlasts(use, ctx), t.mayHaveCallersDeadline(ctx):
		return yes("")
	case t.ClientLimit(use.Last()).Timeouts != nil:
		return no("Its client has a timeout, and no shorter deadline is seen above it.")
	case ctx.Ending == link.ByDeadline, peer == link.Service:
		return yes("")
	case peer == link.Database:
		return no("No deadline is seen above it, and a query is most often quick.")
	case ctx.Origin == link.Unseen:
		return no("Neither is the context known to end, nor the call to take long.")
	}
	return yes("")
}

// DelaysRequest answers, for a deadline that is lost: does a request wait the longer for it?
func (t *Trace) DelaysRequest(hold *link.Hold) Answer {
	if hold.Context.Ending == link.ByDeadline && !hold.HasRequestDeadline() {
		return unknown("The deadline is not seen to be a request's, and that of a tool, of start-up or of a background job may not be meant for this call.")
	}
	return yes("") // goes without saying
}

// isForOneCaller reports whether a context is known to end when someone stops waiting, and not just with a connection or a worker.
func isForOneCaller(ctx link.Atom) bool {
	return ctx.Ending == link.ByDeadline || ctx.Origin == link.Request || ctx.Origin == link.Caller
}

// isPlainWithoutModel reports whether a cut shows two of three signs, which make up for a call of which only
// the signature is known: a deadline, a context that is owed, and a path that is beyond doubt.
func (t *Trace) isPlainWithoutModel(use *link.Use, hold *link.Hold) bool {
	isPlaceholder := t.Site.Name == models.Placeholder
	isTimed, isOwed := hold.Context.Ending == link.ByDeadline, isPlaceholder || hold.IsDropped()
	isDirect := hold.Distance() == 0 || isPlaceholder && hold.Path().Forks()+use.Path().Forks() == 0
	if isOwed {
		return isTimed || isDirect
	}
	return isTimed && isDirect
}

// cacheLimits reports whether a use is a command that a cache's client ends before any deadline that is known.
func (t *Trace) cacheLimits(use *link.Use, ctx link.Atom) bool {
	isTighter := ctx.Ending == link.ByDeadline && ctx.Duration() < cacheLimit
	return t.PeerOf(use.Last()) == link.Cache && !models.WaitsForData(use.Last().Name) && !isTighter
}

// mayHaveCallersDeadline reports whether a context is that of a request or a library's caller, with a deadline that is seen or likely.
func (t *Trace) mayHaveCallersDeadline(ctx link.Atom) bool {
	return ctx.Origin == link.Caller || ctx.Origin == link.Request && (ctx.Ending == link.ByDeadline || t.LimitsRequests())
}
