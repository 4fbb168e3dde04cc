package uncancelled

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// unlisted is a cancel function that is given to a registry's method, and taken out by another that does not call it.
// The registry may be another package's, and may well call it to abort.
var unlisted = judge.Form{
	Name: "unlisted",
	Harm: judge.Leak,
	Find: func(f *judge.Function) {
		for _, d := range derivations(f) {
			put := d.listing()
			if put == nil {
				continue
			}
			for _, g := range usersOfRegistry(put) {
				for _, removal := range d.unlistings(g, put) {
					d.suspect(removal.Site(), nil, "%s removes the entry without its cancel function being called, so its context %s", f.Callee(removal.Site()), d.lingers()).
						StepAt(d.Site(), "the context is made here").StepAt(put.Site(), "its cancel function is kept here").
						StepAt(removal.Site(), "and dropped here").Advise("call the cancel function too when the entry is removed")
				}
			}
		}
	},
}

// listing returns the event by which a callee puts the cancel function in a registry, if the function does nothing else with it; or nil.
func (d *derivation) listing() *flow.Node {
	if !d.Frame.Own || d.amongMany || len(d.f.On(d.cancel)) > 0 {
		return nil
	}
	uses := lifetime.Filter(d.f.Carrying(d.cancel), lifetime.Releases)
	if len(uses) != 1 || uses[0].Op != flow.Put || uses[0].Home() == "" || uses[0].Frame.Own {
		return nil
	}
	if k := d.keeping(); k != nil && (k.isNeverCalled() || k.finish() != nil || len(k.bareRemovals()) > 0) {
		return nil // another form names the cause
	}
	return uses[0]
}

// usersOfRegistry returns the graph of a put, and those that mention the field or variable by which it has reached the registry's owner.
func usersOfRegistry(put *flow.Node) []*flow.Graph {
	g := put.Graph()
	graphs := []*flow.Graph{g}
	for _, home := range put.Frame.Entered().Args[0].Homes() {
		users, _ := g.Package.Users(home)
		users = slices.DeleteFunc(users, hasNoCode)
		for _, user := range users {
			callers, _ := g.Package.Users(user.Func.Name) // a private step is judged with what its callers do
			users = append(users, callers...)
		}
		graphs = append(graphs, slices.DeleteFunc(users, func(user *flow.Graph) bool {
			return hasNoCode(user) || user.Func == g.Func || !lifetime.HasLastWord(user)
		})...)
	}
	return graphs
}

func hasNoCode(g *flow.Graph) bool { return g.Func == nil }

// unlistings returns the events by which a function has a callee remove an entry, if it does nothing that may cancel one.
func (d *derivation) unlistings(g *flow.Graph, put *flow.Node) []*flow.Node {
	isEntry := func(v *flow.Value) bool {
		return v != nil && v.DependsOn(func(from *flow.Value) bool { return from.LivesAt(registryOf(put)) })
	}
	mayCancel := func(n *flow.Node) bool {
		usesEntry := lifetime.Releases(n) && n != put && (n.Op == flow.Call && isEntry(n.Obj) || slices.ContainsFunc(n.Operands(), isEntry))
		return n.Op == flow.Cancel || usesEntry || n.CalleeHas(sketch.Busy) && !lifetime.Watches(n, d.Obj)
	}
	if lifetime.Any(g.Nodes, mayCancel) {
		return nil
	}
	return lifetime.Filter(g.All(flow.Delete), func(n *flow.Node) bool {
		return !n.Frame.Own && n.Obj.LivesAt(registryOf(put)) && (g != put.Graph() || put.Precedes(n))
	})
}
