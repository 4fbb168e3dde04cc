package judge

import (
	"slices"
	"time"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// nearby is how many calls may lie between a context's holder and a cut, for the two to be taken as one piece of work.
const nearby = 3

// cacheLimit is how long a Redis client waits for a reply by default.
const cacheLimit = 3 * time.Second

// Overlooked answers, for a slow use of the Background at the site: should it have had the context that is held?
func (t *Trace) Overlooked(use *link.Use, hold *link.Hold) Answer {
	isTimed, peer := hold.Context.Ending == link.ByDeadline, t.PeerOf(use.Last())
	switch {
	case use.IsUncertain():
		return no("The path leads through a field that holds several functions, so it may not be taken.")
	case hold.IsAtHand() && t.Site.Name == models.Placeholder:
		return yes("A placeholder is passed where the context is at hand.")
	case t.Site.Has(outline.Explained):
		return no("A comment here speaks of the context or its cancellation, so this is meant.")
	case hold.IsUncertain() && (peer == link.Unmodelled || peer == link.Opaque):
		return no("The path leads through an interface with many implementations, to a call that is not known to be slow.")
	case (hold.IsLazy() || use.IsLazy()) && (peer != link.Service || !isTimed):
		return no("The result is made once, and kept for later callers.")
	case t.cacheLimits(use, hold) && (!hold.IsDropped() || hold.IsDeclined() || hold.Distance() > nearby):
		return no("The cache's client limits each command.")
	case hold.IsDeclined() && hold.Distance() <= nearby:
		return unknown("The function that is given the context declines it, which may be meant.")
	case hold.IsDropped() && hold.Distance() <= nearby:
		return yes("The function that is given the context never uses it.")
	case use.IsForEffect() && slices.ContainsFunc(hold.Calls(), t.FollowsWork):
		return t.mayBeMeantToFinish(use, hold, "It looks like a write that follows other work")
	case use.IsTimed() && !isTimed:
		return no("It gets a timeout of its own, and no deadline is seen above it.")
	case hold.IsAtHand():
		return t.choiceIsMistaken(use, hold)
	case hold.IsBestEffort() && (peer == link.Database || peer == link.Cache):
		return no("The query's failure is passed over, so it keeps records or fills a cache for more than this caller.")
	case hold.IsBestEffort() && peer != link.Service:
		return t.mayBeMeantToFinish(use, hold, "Its failure is passed over, so it looks like bookkeeping")
	case peer == link.Unmodelled:
		return t.unmodelledIsOverlooked(use, hold)
	case isTimed:
		return t.deadlineIsMissed(use, hold)
	}
	return t.cancellationIsMissed(use, hold)
}

// cacheLimits reports whether a use is a command that a cache's client ends before any deadline that is known.
func (t *Trace) cacheLimits(use *link.Use, hold *link.Hold) bool {
	isTighter := hold.Context.Ending == link.ByDeadline && hold.Context.Duration() < cacheLimit
	return t.PeerOf(use.Last()) == link.Cache && !models.WaitsForData(use.Last().Name) && !isTighter
}

// hasClientTimeout reports whether every client that is seen to make a call has a timeout.
func (t *Trace) hasClientTimeout(call *link.Node) bool {
	limit := t.ClientLimit(call)
	return limit.Timeouts != nil && !limit.Lacking
}

// mayBeMeantToFinish answers for a call that shows a sign of that. Against a deadline, a sign alone counts for little.
func (t *Trace) mayBeMeantToFinish(use *link.Use, hold *link.Hold, sign string) Answer {
	switch {
	case hold.Context.Ending != link.ByDeadline, models.Executes(use.Last().Name), t.PeerOf(use.Last()) == link.Unmodelled:
		return no("%s, which is most often meant to finish.", sign)
	}
	return unknown("%s, which may be meant to finish.", sign)
}

// choiceIsMistaken answers for a Background beside a context that the function uses elsewhere.
func (t *Trace) choiceIsMistaken(use *link.Use, hold *link.Hold) Answer {
	switch {
	case hold.Context.Ending == link.ByDeadline:
	case models.Executes(use.Last().Name):
		return no("The function uses its context elsewhere, so this write is most likely meant to finish.")
	case t.PeerOf(use.Last()) == link.Unmodelled:
		return no("The function uses its context elsewhere, and the call is not known to wait for another process.")
	case t.hasClientTimeout(use.Last()):
		return no("The function uses its context elsewhere, and the call's client has a timeout.")
	}
	return unknown("The function uses its context elsewhere, so Background may be meant.")
}

func (t *Trace) unmodelledIsOverlooked(use *link.Use, hold *link.Hold) Answer {
	switch {
	case t.Site.Name != models.Placeholder, use.IsForEffect():
	case hold.Distance() >= nearby, hold.Context.Origin == link.Unseen:
	default:
		return unknown("A placeholder is passed close to the context's holder.")
	}
	return no("The call is not known to wait for another process, and no context is at hand.")
}

func (t *Trace) deadlineIsMissed(use *link.Use, hold *link.Hold) Answer {
	switch peer := t.PeerOf(use.Last()); {
	case peer == link.Database, peer == link.Cache:
		return unknown("A query is most often quick, and may serve more than this caller.")
	case hold.Distance() > nearby:
		return unknown("The deadline is many calls away, and may not be meant for this one.")
	}
	return yes("A caller with a deadline waits for it.")
}

// cancellationIsMissed answers where no deadline is seen, and no context is at hand but at most a request.
func (t *Trace) cancellationIsMissed(use *link.Use, hold *link.Hold) Answer {
	peer, origin := t.PeerOf(use.Last()), hold.Context.Origin
	switch {
	case hold.Distance() > nearby:
		return no("No deadline is seen above it, and the context is many calls away.")
	case origin == link.Caller:
		return unknown("A caller of the library may set a deadline.")
	case origin == link.Request && t.LimitsRequests():
		return unknown("Middleware may give the request a deadline.")
	case hold.Distance() == 0:
		return unknown("The request is at hand.")
	case peer == link.Database:
		return no("No deadline is seen above it, and a query is most often quick.")
	case peer != link.Service && origin == link.Unseen:
		return no("Neither is the context known to end, nor the call to take long.")
	case t.hasClientTimeout(use.Last()):
		return no("No deadline is seen above it, and its client has a timeout.")
	}
	return unknown("The caller cannot give the call up.")
}
