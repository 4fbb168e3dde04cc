package stillinuse

import (
	"fmt"
	"go/token"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// A conflict is the waiter's reuse of something after an expiry, and the work's late use of it.
type conflict struct {
	expiry *flow.Node
	reuse  *flow.Path
	use    *flow.Node
}

// conflicts returns one for each line at which a waiter that has given up takes back something that the work still uses.
// taken gives what the waiter takes back at one point of its way, and uses picks the work's events that clash with that.
func conflicts(f *judge.Function, taken func(*flow.Path) []*flow.Value, uses func(*flow.Node, *flow.Value) bool) (found []conflict) {
	for _, a := range lifetime.Abandonments(f.Graph) {
		earlier := sites{f, map[*flow.Node]*flow.Node{}, map[lineOfUse]bool{}}
		for _, p := range waysOn(f, a) {
			for _, v := range taken(p) {
				c := conflict{a.Expiry, p, lifetime.First(a.Work.Nodes, func(n *flow.Node) bool { return uses(n, v) && !isGuarded(n, p) && !comesFirst(n, a) })}
				if c.use == nil || isMadeAnew(p) || c.isCallees(v) {
					continue
				}
				if earlier.add(c) {
					found = append(found, c)
				}
			}
		}
	}
	return found
}

// waysOn returns every path from an expiry along which the work is not joined. The forms share it, since the search is dear.
func waysOn(f *judge.Function, a lifetime.Abandonment) []*flow.Path {
	type question lifetime.Abandonment
	return flow.Remember(f.Graph, question(a), func() (ways []*flow.Path) {
		a.Onward(func(p *flow.Path) bool {
			ways = append(ways, p)
			return false
		})
		return ways
	})
}

// isCallees reports whether a callee has the same conflict, as one of the package does that gets v and returns too early itself.
func (c conflict) isCallees(v *flow.Value) bool {
	if flow.Own(c.expiry, c.use) {
		return false
	}
	callee := c.expiry.Frame.Entered()
	takesV := func(param sketch.Instr) bool {
		return param.Op == sketch.Param && param.Class == v.Class && int(param.Int) == slices.Index(callee.Args, v)
	}
	passesUp := c.reuse.Ends() && v.Kind == flow.Param && c.expiry.Local()
	return !flow.Own(c.reuse.Node, c.use, c.expiry) || passesUp && slices.ContainsFunc(callee.Func.Operands, takesV)
}

// sites are the conflicts that follow one expiry.
type sites struct {
	*judge.Function
	useAt map[*flow.Node]*flow.Node // by reuse
	lines map[lineOfUse]bool
}

type lineOfUse struct {
	line token.Pos // where it starts
	use  *flow.Node
}

// add reports whether a conflict is a site of its own: it is not on the line of another, nor the mere return after one.
func (s sites) add(c conflict) bool {
	isReturn := c.reuse.Ends() || isImplicit(c.reuse.Node)
	if isReturn && c.reuse.Passes(func(n *flow.Node) bool { return s.useAt[n] == c.use }) {
		return false
	}
	at := lineOfUse{c.pos() - token.Pos(s.Source.Fset.PositionFor(c.pos(), false).Column), c.use}
	isNew := !s.lines[at]
	s.lines[at], s.useAt[c.reuse.Node] = true, c.use
	return isNew
}

// isImplicit reports whether n is what a return does without spelling it out.
func isImplicit(n *flow.Node) bool { return n.Frame.Own && !n.Local() }

func (c conflict) pos() token.Pos {
	switch {
	case isImplicit(c.reuse.Node):
		return c.expiry.Pos()
	case c.reuse.Local() && c.reuse.Frame.Entered() == c.expiry.Frame.Entered():
		return c.reuse.Pos() // the same for every caller of the function that waits
	}
	return c.reuse.Site()
}

func (c conflict) suspect(f *judge.Function, format string, args ...any) *judge.Candidate {
	return f.Suspect(c.pos(), "after %s, %s", f.Expiry(c.expiry), fmt.Sprintf(format, args...)).
		Step(c.expiry, "the caller stops waiting here").Step(c.reuse.Node, "and takes it back here").
		Step(c.use, "while the work can still do this").
		Advise("let the work own it, and hand over the result on a buffered channel").
		CausedAt(c.use.Pos()).About(c.use.Pos(), c.expiry.Pos()).Along(c.reuse).Unconditional(c.reuse).Needs(f.GivesUp(c.expiry, judge.AtAll))
}

// isMadeAnew reports whether a path has gone round a loop that makes anew the variable or channel at its end.
func isMadeAnew(p *flow.Path) bool {
	renews := func(n *flow.Node) bool { return n.Op == flow.Again && n.Loop.Renews(p.Obj.Root()) }
	return p.Obj != nil && p.Obj.Local() && p.Passes(renews)
}

// comesFirst reports whether a use is over by the expiry, because nothing but the work ends the context, and only afterwards.
func comesFirst(use *flow.Node, a lifetime.Abandonment) bool {
	cancels, all := lifetime.Cancellers(a.Expiry.Context())
	mayComeSooner := func(cancel *flow.Node) bool {
		if cancel.Task == a.Work {
			return cancel.Precedes(use) || cancel.Loop != nil || a.Work.Origin.Loop != nil
		}
		return cancel.Task != a.Expiry.Task || cancel.Deferred == nil && cancel.Precedes(a.Expiry)
	}
	return all && !lifetime.Any(cancels, mayComeSooner)
}

// isGuarded reports whether the work's use and the waiter's path both take a lock, or settle a race first.
func isGuarded(use *flow.Node, reuse *flow.Path) bool {
	handsOver := func(n *flow.Node) bool { return n.Op == flow.Send && lifetime.Unbuffered(n.Obj) }
	switch {
	case lifetime.Shared(use):
		return true
	case reuse.Op != flow.Close && reuse.Passes(lifetime.ReadsState):
		return true // the waiter asks whether the work is done
	case use.Op != flow.Send && lifetime.Above(use, handsOver) != nil:
		return true // the work gets no further once the waiter has left
	case lifetime.Above(use, synchronises) == nil:
		return false
	}
	return reuse.Passes(synchronises) || lifetime.Above(reuse.Node, synchronises) != nil
}

func synchronises(n *flow.Node) bool {
	return n.Op == flow.Lock || n.Op == flow.Share || n.Model.Has(models.Decides|models.Flags|models.Polls)
}

// operands returns those that pick picks of what the waiter passes to a call, or leaves to its caller as it returns.
func operands(p *flow.Path, pick func(*flow.Value) bool) []*flow.Value {
	var all []*flow.Value
	switch {
	case p.Ends():
		all = slices.Concat(p.Args, p.Frame.Args)
	case p.Op == flow.Call:
		all = slices.Clone(p.Args)
	}
	return slices.DeleteFunc(all, func(v *flow.Value) bool { return !pick(v) })
}

func passes(n *flow.Node, v *flow.Value) bool { return n.Op == flow.Call && slices.Contains(n.Args, v) }
