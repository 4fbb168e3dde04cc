package earlycancel

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// A cutoff is a cancel, in the task that made the context, and that context.
type cutoff struct {
	cancel *flow.Node
	ctx    *flow.Value
}

func cutoffs(f *judge.Function) (found []cutoff) {
	for _, cancel := range f.All(flow.Cancel) {
		for _, ctx := range lifetime.Cancelled(cancel) {
			if c := (cutoff{cancel, ctx}); c.isCertain() {
				found = append(found, c)
			}
		}
	}
	return found
}

// isCertain reports whether the cancel ends this very context while it is in use.
// One that is read from memory may be that of an earlier call.
func (c cutoff) isCertain() bool {
	return c.ctx.Node.Task == c.cancel.Task && c.cancel.Obj.Kind != flow.Content && !lifetime.EndsAtBirth(c.cancel)
}

// isOwn reports whether the cutoff is more than a callee's private matter.
func (c cutoff) isOwn() bool { return flow.Own(c.ctx.Node, c.cancel) }

// isOnReturn reports whether the function itself has deferred the cancel.
func (c cutoff) isOnReturn() bool { return c.cancel.Deferred != nil && c.cancel.Deferred.Frame.Own }

// isConditional reports whether the cancel depends on a test that its function makes after making the context.
func (c cutoff) isConditional() bool {
	return c.follows(func(n *flow.Node) bool { return lifetime.Branches(n) && n.Frame == c.cancel.Frame })
}

// follows reports whether every way from the making of the context to the cancel passes an event that pick picks.
func (c cutoff) follows(pick func(*flow.Node) bool) bool {
	found := lifetime.Above(c.cancel, func(n *flow.Node) bool { return n.ID <= c.ctx.Node.ID || pick(n) })
	return found != nil && found.ID > c.ctx.Node.ID
}

// suspect starts a candidate at the cancel. The message takes the context's name first.
func (c cutoff) suspect(f *judge.Function, format string, args ...any) *judge.Candidate {
	made := c.ctx.Node.Site()
	return f.Suspect(c.cancel.Site(), format, append([]any{f.ContextName(c.ctx)}, args...)...).CausedAt(made).About(made)
}

func fails(p *flow.Path) bool { return p.Ends() && lifetime.Failed(p) }
