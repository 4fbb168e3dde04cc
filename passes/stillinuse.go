package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

func init() { unported["stillinuse"] = checkStillInUseRule }

// checkStillInUseRule reports a waiter that takes back what the work still uses.
func checkStillInUseRule(c *checker) {
	for _, expiry := range c.expiries() {
		c.checkClosedAfterGrace(expiry)
	}
	for _, a := range c.abandonments() {
		var conflicts []conflict
		a.Onward(func(p *flow.Path) bool {
			if found, ok := c.conflictAt(p, a); ok && flow.Own(p.Node, found.use, a.Expiry) && !isMadeAnew(p) {
				conflicts = append(conflicts, found)
			}
			return false
		})
		for _, found := range conflicts {
			pos := found.reuse.Site()
			if !found.reuse.Local() && found.reuse.Frame.Own {
				pos = a.Expiry.Pos()
			}
			c.report(pos, "after %s, %s", c.cause(a.Expiry), found.message).
				step(a.Expiry, "the caller stops waiting here").step(found.reuse, "and takes it back here").
				step(found.use, "while the work can still do this").
				advise("%s", found.advice).about(found.use.Pos(), a.Expiry.Pos()).strictIf(c.InTest && found.reuse.Op != flow.Close).
				strictIf(found.lent && a.Expiry.Context() != nil && lifetime.FromCaller(a.Expiry.Context()) == nil && lifetime.Limit(a.Expiry.Context()) == nil)
		}
	}
}

// isMadeAnew reports whether a path has gone round a loop that makes anew the variable or channel at its end.
func isMadeAnew(p *flow.Path) bool {
	return p.Obj != nil && p.Obj.Local() && p.Passes(func(n *flow.Node) bool { return n.Op == flow.Again && n.Loop.Renews(p.Obj.Root()) })
}

// checkClosedAfterGrace reports a method that gives up on a goroutine that another started, and closes a channel that it sends on.
func (c *checker) checkClosedAfterGrace(expiry *flow.Node) {
	if !lifetime.Near(expiry) || expiry.Loop != nil || len(c.All(flow.Close)) == 0 {
		return
	}
	for _, signal := range c.signalsAwaited(expiry.Wait) {
		if signal.Task.Mode != flow.Goroutine || lifetime.Runs(signal.Task, c.Func) || signal.Graph() == c.Graph {
			continue
		}
		var send *flow.Node
		closing := flow.From(expiry).Search(func(p *flow.Path) bool {
			send = lifetime.First(signal.Task.Nodes, func(n *flow.Node) bool {
				return p.Op == flow.Close && n.Op == flow.Send && n.Obj.Matches(p.Obj) && !guarded(n, p)
			})
			return send != nil
		}, func(p *flow.Path) bool { return p.Blocks() })
		if closing != nil && flow.Own(expiry, closing.Node) {
			c.report(closing.Site(), "after %s, %s", c.cause(expiry), c.closedEarly(closing.Node)).
				step(expiry, "the caller stops waiting here").step(closing.Node, "and takes it back here").
				step(send, "while the work can still do this").
				advise("let the sender close it")
			return
		}
	}
}

// signalsAwaited returns the events by which work ends a wait: it closes a channel in a field,
// or leaves a group in a field that a goroutine waits for on the waiter's behalf.
func (c *checker) signalsAwaited(wait *flow.Node) []*flow.Node {
	for _, arm := range wait.Arms {
		if arm.Op != flow.Recv || !lifetime.Awaits(arm) {
			continue
		}
		events, _ := lifetime.Peers(c.Graph, arm.Obj)
		closes := lifetime.Filter(events, lifetime.Is(flow.Close))
		if arm.Obj.Kind == flow.Content {
			return closes
		}
		for _, relay := range closes {
			if join := lifetime.Above(relay, lifetime.Is(flow.Join)); join != nil && !join.Obj.Local() {
				members, _ := lifetime.Peers(c.Graph, join.Obj)
				return lifetime.Filter(members, lifetime.Is(flow.Subtract))
			}
		}
	}
	return nil
}

func (c *checker) closedEarly(closing *flow.Node) string {
	return c.subject(closing, "the channel") + " is closed while the work can still send on it, which panics"
}

// A conflict is the waiter's reuse of something, and the work's late use of it.
type conflict struct {
	reuse, use      *flow.Node
	message, advice string
	lent            bool // it is the caller's own buffer
}

func (c *checker) conflictAt(p *flow.Path, a lifetime.Abandonment) (conflict, bool) {
	late := func(pick func(*flow.Node) bool) *flow.Node {
		return lifetime.First(a.Work.Nodes, func(n *flow.Node) bool { return pick(n) && !guarded(n, p) })
	}
	found := conflict{reuse: p.Node, advice: "let the work own it, and hand over the result on a buffered channel"}
	switch pooled := recycled(p.Node); {
	case p.Op == flow.Close:
		found.use = late(func(n *flow.Node) bool { return n.Op == flow.Send && n.Obj.MayBe(p.Obj) })
		found.message = c.closedEarly(p.Node)
		found.advice = "leave the channel open and give it a buffer, or let the sender close it"
	case p.Op == flow.Read || p.Op == flow.Store && p.Obj.Local():
		found.use = late(func(n *flow.Node) bool { return (n.Op == flow.Store || n.Op == flow.Count) && overlap(n.Obj, p.Obj) })
		if found.use != nil {
			found.message = c.subject(found.use, "a variable") + " is used while the work can still write it"
		}
	case p.Op == flow.Assume && p.Obj.Kind == flow.More:
		found.use = late(func(n *flow.Node) bool { return n.Op == flow.Put && n.Obj.Kind == flow.Group && n.Obj == p.Obj.Args[0] })
		found.message = "a map is ranged over while the work can still write to it"
	case pooled != nil:
		found.use = late(func(n *flow.Node) bool {
			return n.Op == flow.Call && slices.ContainsFunc(n.Args, pooled.MayBe)
		})
		found.message = "an object goes back to its pool while the work still uses it"
		found.advice = "put it back only after the work has returned"
	case p.Op == flow.Call || p.Ends():
		return c.sharedStream(p, late, found)
	}
	return found, found.use != nil
}

// recycled returns what n gives back to a pool, or offers to the free list that it came from; or nil.
func recycled(n *flow.Node) *flow.Value {
	if n.Op == flow.Call && n.Model.Has(models.Recycles) {
		return n.Args[len(n.Args)-1]
	}
	cameFromThere := func(v *flow.Value) bool { return v.Kind == flow.Received && v.Node.Obj == n.Obj }
	if n.Op == flow.Send && !n.Wait.Blocks() && !n.Val.Class.Scalar() && slices.ContainsFunc(n.Val.Alts(), cameFromThere) {
		return n.Val
	}
	return nil
}

// readsField reports whether a call that was not looked into mentions a field, of an object that it is given, that write changes.
func (c *checker) readsField(call, write *flow.Node, owner *flow.Value) bool {
	field := write.Obj
	if write.Op == flow.Put && len(field.Keepers()) == 1 {
		field = field.Keepers()[0].Obj
	}
	if field.Kind != flow.FieldAddr || field.Root() != owner || lifetime.Above(write, synchronises) != nil {
		return false
	}
	users, _ := c.Package.Users(field.Name)
	return slices.ContainsFunc(users, func(g *flow.Graph) bool { return g.Func != nil && g.Func.Name == call.Name })
}

// sharedStream looks for a writer, buffer or collection that the waiter uses or gives back to its caller.
func (c *checker) sharedStream(p *flow.Path, late func(func(*flow.Node) bool) *flow.Node, found conflict) (conflict, bool) {
	operands := p.Args
	if p.Ends() {
		operands = slices.Concat(operands, p.Frame.Args)
	}
	for _, v := range operands {
		passed := func(n *flow.Node) bool { return n.Op == flow.Call && slices.Contains(n.Args, v) }
		switch returned := p.Ends() && slices.Contains(p.Args, v); {
		case v.Class == sketch.Response && v.Kind == flow.Param && v.Type() == "":
			found.use, found.message = late(passed), "the handler answers or returns while the work still holds its ResponseWriter"
			found.advice = "send the result to the handler, and write the response only there"
		case v.Kind == flow.Object && (v.Type() == "bytes.Buffer" || v.Type() == "strings.Builder"):
			found.use = late(func(n *flow.Node) bool {
				return n.Op == flow.Call && n.Carries(v) && n.Model.Fails != models.Unknown || passed(n)
			})
			found.message = "a buffer is used while the work can still write to it"
		case p.Model.Has(models.Empties):
			found.use, found.message = late(passed), "a buffer is used while the work can still write to it"
		case v.Class == sketch.Slice && v.Kind == flow.Param && p.Ends():
			found.use = late(func(n *flow.Node) bool { return passed(n) && n.Model.Has(models.Reads) })
			found.lent = true
			found.message = "the caller gets its buffer back while the work can still read into it"
		case v.Class == sketch.Pointer && v.Kind == flow.Param && p.Ends() && !p.Passes(lifetime.Acts):
			found.use = late(func(n *flow.Node) bool { return readsIntoField(n, v) })
			found.message = "the next call uses a buffer that the work can still read into"
		case v.Kind == flow.Group && v.Class == sketch.Map && p.Op == flow.Call && models.Standard(models.PackageOf(p.Name)):
			found.use = late(func(n *flow.Node) bool { return n.Op == flow.Put && n.Obj == v })
			found.message = "a map is read while the work can still write to it"
		case v.Kind == flow.Object && p.Op == flow.Call && p.Name != "" && p.Deferred == nil:
			found.use = late(func(n *flow.Node) bool { return (n.Op == flow.Store || n.Op == flow.Put) && c.readsField(p.Node, n, v) })
			found.message = "a field is used while the work can still write it"
		case returned && (v.Kind == flow.Group || v.Kind == flow.Object) && v.Frame.Own:
			found.use = late(func(n *flow.Node) bool {
				return (n.Op == flow.Store || n.Op == flow.Put && len(n.Args) > 0) && slices.Contains(n.Obj.Owners(), v)
			})
			found.message = "a result is returned while the work can still write to it"
		}
		if found.use != nil {
			return found, true
		}
	}
	return found, false
}

// readsIntoField reports whether n, which every call of a method starts anew and without a lock, fills a buffer of its owner.
func readsIntoField(n *flow.Node, owner *flow.Value) bool {
	if !n.Model.Has(models.Reads) || len(n.Args) < 2 || !slices.Contains(n.Args[1].Owners(), owner) || n.Args[1] == owner {
		return false
	}
	return lifetime.Above(n, synchronises) == nil && lifetime.Above(n.Task.Origin, lifetime.ReadsState) == nil
}

// overlap reports whether two addresses share memory.
func overlap(x, y *flow.Value) bool {
	return x.Root() == y.Root() && (slices.Contains(x.Owners(), y) || slices.Contains(y.Owners(), x))
}

// guarded reports whether the work's use and the waiter's path both take a lock or settle a race first.
func guarded(use *flow.Node, reuse *flow.Path) bool {
	if lifetime.Shared(use) || reuse.Passes(lifetime.ReadsState) && reuse.Op != flow.Close {
		return true
	}
	handsOver := func(n *flow.Node) bool { return n.Op == flow.Send && lifetime.Unbuffered(n.Obj) && use.Op != flow.Send }
	if lifetime.Above(use, handsOver) != nil {
		return true
	}
	if lifetime.Above(use, synchronises) == nil {
		return false
	}
	return reuse.Passes(synchronises) || lifetime.Above(reuse.Node, synchronises) != nil
}

func synchronises(n *flow.Node) bool {
	return n.Op == flow.Lock || n.Op == flow.Share || n.Model.Has(models.Decides|models.Flags|models.Polls)
}
