package earlycancel

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
)

// kept is a body, stream or context that the function keeps in its caller's object, and cancels on its way out.
var kept = judge.Form{
	Name:        "kept",
	Harm:        judge.WrongResult,
	BreaksTests: true,
	Find: func(f *judge.Function) {
		stores := lifetime.Filter(lifetime.Keepings(f.Graph), keepsStream)
		if len(stores) == 0 {
			return
		}
		for _, c := range cutoffs(f) {
			if !c.isOnReturn() {
				continue
			}
			for _, store := range stores {
				stream := responseOf(store.Val)
				if store.Task != c.cancel.Task || dependent(f, store.Val, c.ctx) != stream {
					continue
				}
				if exit := c.leavesOpen(store); exit != nil {
					what := "the result of " + f.Callee(stream.Node.Site())
					if stream.Kind == flow.Derived {
						what = "the object that keeps it"
					}
					c.suspect(f, "%s is cancelled before %s is used, so that use fails", what).
						Step(stream.Node, "this depends on %s", f.ContextName(c.ctx)).Step(store, "it is kept here for later").Step(c.cancel, "and cancelled here").
						Advise("keep the cancel function with it, and call that when it is closed").Along(exit)
					break
				}
			}
		}
	},
}

func keepsStream(n *flow.Node) bool {
	if n.Op != flow.Store || n.Obj.Root().Kind != flow.Param {
		return false
	}
	stream := responseOf(n.Val)
	return stream.Kind == flow.Derived || isBound(stream) && !stream.Node.Model.Has(models.Carries)
}

// leavesOpen returns a path from the store, through the cancel, on which the function succeeds and does no more with what it has kept; or nil.
func (c cutoff) leavesOpen(store *flow.Node) *flow.Path {
	cut := flow.From(store).Reach(c.cancel, func(p *flow.Path) bool { return lifetime.Works(p.Node) || p.Blocks() || p.AssumesFailure() })
	if cut == nil {
		return nil
	}
	return cut.Search(lifetime.IsExit, func(p *flow.Path) bool { return fails(p) || lifetime.Closes(p.Node) })
}
