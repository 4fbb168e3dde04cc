package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// asksWrongContext reports the return of Err from a context other than the one that ended.
func (v verdict) asksWrongContext() bool {
	if v.frame.Returns(sketch.Bool) {
		return false // the caller is told that there is nothing
	}
	ended, following := v.expiry.Context(), v.expiry.Following()
	for _, poll := range following {
		asked := poll.Context()
		if asked == nil || poll.Noticed() || poll.Wait.Model.Effect != models.Err || poll.Frame != v.frame {
			continue
		}
		if !v.isDistinct(asked, ended) || v.expiry.Loop != nil && !v.expiry.Dominates(poll) {
			continue
		}
		// If what was waited for leads to the same return, nil is the answer for both.
		shared := anyOf(v.expiry.Wait.Arms, func(arm *flow.Node) bool { return lifetime.Awaits(arm) && arm.Precedes(poll) })
		live := flow.From(v.expiry).Reach(poll.Wait.Arms[1], func(p *flow.Path) bool { return v.leaves(p) || p.Op == flow.Again })
		mayEnd := func(n *flow.Node) bool { return lifetime.Acts(n) && n.Precedes(poll) }
		if asked.Kind == flow.Content && anyOf(following, mayEnd) || v.expiry.Frame != v.frame && !v.expiry.Wait.Blocks() {
			continue
		}
		if shared && ended == nil || live == nil || !returnsErr(poll) || live.Search(v.returnsNil, v.leaves) == nil {
			continue
		}
		name := v.subject(poll, "the context")
		v.report(poll.Pos(), "when %s, %s may still be live, so its Err is nil and the function reports success", v.cause(v.expiry), name).
			step(v.expiry, "this is what ended").step(poll, "but this is asked why").
			advise("return the error of the context that ended, or an error of your own for a timer").strictIf(v.InTest)
		return true
	}
	return false
}

// returnsErr reports whether the error of a poll is what its function returns.
func returnsErr(poll *flow.Node) bool {
	fromPoll := func(err *flow.Value) bool { return err.Node == poll }
	return anyOf(poll.Graph().All(flow.Return), func(ret *flow.Node) bool {
		return ret.Frame == poll.Frame && slices.ContainsFunc(ret.Args[len(ret.Args)-1].Alts(), fromPoll)
	})
}

// isDistinct reports whether asked can be live when ended, or a timer if that is nil, has expired.
func (v verdict) isDistinct(asked, ended *flow.Value) bool {
	if ended == nil {
		return true
	}
	if lifetime.Descends(asked, ended) {
		return false
	}
	watchesAsked := func(arm *flow.Node) bool { return arm.Context() == asked }
	return lifetime.Outlasts(asked, ended) || !lifetime.Descends(ended, asked) && anyOf(v.expiry.Wait.Arms, watchesAsked)
}
