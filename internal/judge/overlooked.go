package judge

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// Overlooked answers, for a slow use of the Background at the site: is it an oversight that it lacks the context that is held?
func (t *Trace) Overlooked(use *link.Use, hold *link.Hold) Answer {
	isTimed, peer := hold.Context.Ending == link.ByDeadline, t.PeerOf(use.Last())
	isStore := peer == link.Database || peer == link.Cache
	switch {
	case t.isPlaceholderBeside(hold):
		return yes("A placeholder is passed where the context is at hand.")
	case t.Site.Has(outline.Explained):
		return no("A comment here speaks of the context or its cancellation, so this is meant.")
	case (hold.IsLazy() || use.IsLazy()) && (peer != link.Service || !isTimed):
		return no("The result is made once, and kept for later callers.")
	case t.isSlip(use, hold) && hold.IsDeclined():
		return unknown("The function that is given the context declines it, which may be meant.")
	case t.isSlip(use, hold):
		return yes("The function that is given the context never uses it.")
	case use.IsForEffect() && slices.ContainsFunc(hold.Calls(), t.FollowsWork):
		return t.mayBeMeantToFinish(use, hold, "It looks like a write that follows other work")
	case hold.IsAtHand() && !isTimed && models.Executes(use.Last().Name):
		return no("The function uses its context elsewhere, so this write is most likely meant to finish.")
	case hold.IsAtHand():
		return unknown("The function uses its context elsewhere, so Background may be meant.")
	case hold.IsBestEffort() && isStore:
		return no("The query's failure is passed over, so it keeps records or fills a cache for more than this caller.")
	case hold.IsBestEffort() && peer != link.Service:
		return t.mayBeMeantToFinish(use, hold, "Its failure is passed over, so it looks like bookkeeping")
	case isStore:
		return unknown("A query is most often quick, and may serve more than this caller.")
	}
	return yes("The holder of the context waits for it.")
}

// isSlip reports whether the code itself shows that the context is owed: by a placeholder, or by a parameter that is never used.
// Past the next call, such a parameter says too little of a write with no deadline, which is as well left to finish.
func (t *Trace) isSlip(use *link.Use, hold *link.Hold) bool {
	reach, mayWrite := nearby, t.PeerOf(use.Last()) == link.Database && !models.IsQuery(use.Last().Name)
	if mayWrite && hold.Context.Ending != link.ByDeadline {
		reach = 1
	}
	return t.isPlaceholderBeside(hold) || hold.IsDropped() && hold.Distance() <= reach
}

func (t *Trace) isPlaceholderBeside(hold *link.Hold) bool {
	return hold.IsAtHand() && t.Site.Name == models.Placeholder
}

// mayBeMeantToFinish answers for a call that shows a sign of that. Against a deadline, a sign alone counts for little.
func (t *Trace) mayBeMeantToFinish(use *link.Use, hold *link.Hold, sign string) Answer {
	switch {
	case hold.Context.Ending != link.ByDeadline, models.Executes(use.Last().Name), t.PeerOf(use.Last()) == link.Unmodelled:
		return no("%s, which is most often meant to finish.", sign)
	}
	return unknown("%s, which may be meant to finish.", sign)
}
