package earlycancel

import (
	"cmp"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// A casualty is something that is returned or read after the context that it depends on has been cancelled.
type casualty struct {
	cutoff
	value *flow.Value
	use   *flow.Path
}

// casualties returns one for each cancel that has any. The forms share them out by what they are.
func casualties(f *judge.Function) []casualty {
	type question struct{}
	return flow.Remember(f.Graph, question{}, func() (found []casualty) {
		all := cutoffs(f)
		if len(all) == 0 {
			return nil
		}
		needed := neededContexts(f)
		for _, c := range all {
			if !needed[c.ctx] || !c.isOwn() && !c.bindsInCallback(f) {
				continue
			}
			if hit := c.casualty(f); hit.use != nil {
				found = append(found, hit)
			}
		}
		return found
	})
}

// neededContexts returns those on which anything that the function returns or reads may depend. Only they are worth a search.
func neededContexts(f *judge.Function) map[*flow.Value]bool {
	needed := map[*flow.Value]bool{}
	for _, n := range f.Nodes {
		for _, arg := range neededBy(n) {
			if isInert(arg) {
				continue
			}
			for _, part := range arg.Held() {
				for _, user := range append(laterUses(part), responseOf(part)) {
					for _, ctx := range lifetime.Lineage(user) {
						needed[ctx] = true
					}
				}
			}
		}
	}
	return needed
}

// neededBy returns what n returns or reads, or the reader that it keeps for later.
func neededBy(n *flow.Node) []*flow.Value {
	switch {
	case n.Op == flow.Return && n.Frame.Own, n.Model.Has(models.Reads | models.Draws):
		return n.Args
	case n.Op != flow.Store || !n.Frame.Own || n.Obj.Local():
		return nil
	case n.Val.Kind == flow.Result && n.Val.Class != sketch.Pointer:
		return []*flow.Value{n.Val}
	}
	return nil
}

// bindsInCallback reports whether a callee that limits a call runs code of the function's own that binds a result to the context.
func (c cutoff) bindsInCallback(f *judge.Function) bool {
	if c.cancel.Deferred == nil && c.isConditional() {
		return false
	}
	between := f.Nodes[c.ctx.Node.ID:max(c.ctx.Node.ID, c.cancel.ID)]
	return lifetime.Any(between, func(n *flow.Node) bool { return n.Frame.Own && n.Model.Has(models.Bound) })
}

// casualty returns the nearest, whose use is nil if there is none.
func (c cutoff) casualty(f *judge.Function) casualty {
	hit := casualty{cutoff: c}
	needsIt := func(p *flow.Path) bool {
		if p.Op == flow.Return && !c.handsOut(p) {
			return false
		}
		return slices.ContainsFunc(neededBy(p.Node), func(arg *flow.Value) bool {
			hit.value = dependent(f, p.Value(arg), c.ctx)
			switch {
			case hit.value == nil:
				return false
			case hit.value.Kind == flow.Result:
				return hit.value.Node.Precedes(c.cancel) && !c.isConsumed(f, hit.value) && c.findsPresent(hit.value)
			}
			return p.Op == flow.Return
		})
	}
	movesOn := func(p *flow.Path) bool {
		return p.Op == flow.Again || p.Op == flow.Derive && p.Frame == c.ctx.Node.Frame
	}
	hit.use = flow.From(c.cancel).Search(needsIt, movesOn)
	return hit
}

// handsOut reports whether a return gives its results to a caller that will use them.
func (c cutoff) handsOut(ret *flow.Path) bool {
	switch {
	case !ret.Frame.Own, lifetime.Failed(ret):
		return false
	case lifetime.ReturnsError(ret.Frame) && c.follows((*flow.Node).AssumesFailure):
		return false // the cancel is on an error path
	}
	return ret.Ends() || ret.Frame == c.ctx.Node.Frame.Owner()
}

// findsPresent reports whether the cancel can be reached while there is a result to lose:
// its call has not failed, and neither it nor its body was found to be nil.
func (c cutoff) findsPresent(result *flow.Value) bool {
	failure := lifetime.Failure(result.Node)
	isAbsent := func(p *flow.Path) bool {
		if p.Op != flow.Assume {
			return false
		}
		tested := p.Value(p.Obj)
		return p.Holds && tested == failure || !p.Holds && responseOf(tested) == result
	}
	return result.Node.Task != c.cancel.Task || flow.From(result.Node).Reach(c.cancel, isAbsent) != nil
}

// isConsumed reports whether a response or the like is read or closed before the cancel.
func (c cutoff) isConsumed(f *judge.Function, result *flow.Value) bool {
	isBody := func(v *flow.Value) bool { return v.Name == responseBody && v.Args[0] == result }
	isResult := func(arg *flow.Value) bool { return arg != nil && (arg.MayBe(result) || arg.DependsOn(isBody)) }
	return lifetime.Any(f.Nodes[result.Node.ID+1:c.cancel.ID], func(n *flow.Node) bool {
		return mayConsume(n) && slices.ContainsFunc(append(slices.Clip(n.Args), n.Obj), isResult) && n.Precedes(c.cancel)
	})
}

func mayConsume(n *flow.Node) bool {
	if models.PackageOf(n.Name) == "os/exec" && !n.Model.Has(models.Remote) {
		return false // it only prepares a command
	}
	return n.Op == flow.Store || lifetime.Unseen(n) && !lifetime.Reports(n)
}

func (c casualty) isContext() bool {
	return c.value.Class == sketch.Context && c.value.Kind != flow.Object
}

func (c casualty) isResult() bool { return c.value.Kind == flow.Result && !c.isContext() }

func (c casualty) suspect(f *judge.Function, what string) *judge.Candidate {
	return c.cutoff.suspect(f, "%s is cancelled before %s is used, so that use fails", what).
		Step(cmp.Or(c.value.Node, c.ctx.Node), "this depends on %s", f.ContextName(c.ctx)).
		Step(c.cancel, "it is cancelled here").Step(c.use.Node, "and still needed after this").
		Along(c.use)
}

// suspectResult is suspect for the result of a call.
func (c casualty) suspectResult(f *judge.Function) *judge.Candidate {
	found := c.suspect(f, "the result of "+f.Callee(c.value.Node.Site()))
	switch {
	case !c.cancel.Frame.Own:
		return found.Advise("finish with the result while %s runs, or get it under a context that outlives that call", f.Callee(c.cancel.Site()))
	case c.use.Op == flow.Return || c.use.Op == flow.Store:
		return found.Advise("finish with the result before cancelling, or hand the cancel function on with it")
	}
	return found.Advise("cancel only after the last use of the result")
}
