package earlycancel

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// context is a context that is returned, though the function has cancelled it.
var context = judge.Form{
	Name: "context",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		for _, c := range casualties(f) {
			if c.isContext() && !c.answersByEnding() {
				c.suspect(f, "the returned context").Advise("return the cancel function with the context, for the caller to call")
			}
		}
	},
}

// answersByEnding reports whether only some calls get a context that has ended, which is then their answer.
func (c cutoff) answersByEnding() bool {
	switch {
	case c.cancel.Deferred != nil:
		return false
	case c.isConditional(), c.cancel.Obj.Kind == flow.Choice:
		return true
	case lifetime.Above(c.cancel, lifetime.Branches) == nil:
		return false
	}
	givesCause := len(c.cancel.Args) == 1 && c.cancel.Args[0].Kind != flow.Zero
	return givesCause || lifetime.FollowsAtOnce(c.cancel, c.ctx.Node)
}
