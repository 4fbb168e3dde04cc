package lifetime

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
)

// Keepings returns the events that keep something in a field, package variable or registry.
func Keepings(g *flow.Graph) []*flow.Node {
	type question struct{}
	return flow.Remember(g, question{}, func() []*flow.Node {
		return Filter(g.Nodes, func(n *flow.Node) bool { return n.Home() != "" })
	})
}

// EventsAndCallers returns the events at home that pick picks, also as the callers of the functions that they are in see them.
func EventsAndCallers(g *flow.Graph, home string, pick func(*flow.Node) bool) (picked []*flow.Node) {
	events, _ := g.Package.Events(home)
	for _, n := range Filter(events, pick) {
		picked = append(picked, n)
		callers, _ := g.Package.Users(n.Graph().Func.Name)
		for _, caller := range callers {
			picked = append(picked, Filter(caller.Nodes, pick)...)
		}
	}
	return picked
}

// HasLastWord reports whether no caller in the package can make up for what the function of g leaves undone.
func HasLastWord(g *flow.Graph) bool {
	callers, _ := g.Package.Users(g.Func.Name)
	return len(callers) == 0 && g.IsExported()
}

// IsElement reports whether addr is that of an element of a collection.
func IsElement(addr *flow.Value) bool { return addr.Kind == flow.ElemAddr }
