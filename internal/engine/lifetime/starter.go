package lifetime

import (
	"cmp"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/models"
)

// A Starter is a method or constructor of an object, with the events by which it sets going the work that answers a wait.
type Starter struct {
	*flow.Graph
	Launches []*flow.Node
}

// StarterOf returns the one function that must launch work before an arm, on a field of its object, can go ahead.
// There is none if anything else can answer the arm.
func StarterOf(arm *flow.Node) (starter Starter, ok bool) {
	home := arm.Obj.Homes()[0]
	events, all := Peers(arm.Graph(), arm.Obj)
	answers := Filter(events, func(n *flow.Node) bool { return Answers(n, arm) })
	_, isPrivate := arm.Graph().Package.Users(home)
	if isGivenOut := isPrivate && Any(answers, Is(flow.Close)); !all && !isGivenOut {
		return starter, false // whoever is given a signal does not close it
	}
	for _, answer := range answers {
		for _, l := range launchesOf(answer, models.Owner(home), maxCalleeDepth) {
			isOthers := starter.Graph != nil && starter.Func != l.Graph().Func
			if isOthers || l.Graph().Func == arm.Graph().Func || !l.beside && answer.Op == flow.Send {
				return starter, false
			}
			starter = Starter{l.Graph(), append(starter.Launches, cmp.Or(l.Deferred, l.Node))}
			ok = ok || l.beside || l.Deferred != nil // a method that defers the answer is for its users to run
		}
	}
	return starter, ok
}

// A lead is the event of a function's own task that leads to another, and whether a goroutine lies between.
type lead struct {
	*flow.Node
	beside bool
}

// launchesOf follows an event up through the private methods of the owner that lead to it.
func launchesOf(n *flow.Node, owner string, depth int) (leads []lead) {
	g, beside := n.Graph(), n.Task.Mode != flow.Main
	calls := CallsWithin(g, owner)
	if len(calls) == 0 || depth == 0 {
		return []lead{{OriginIn(g.Tasks[0], n), beside}}
	}
	for _, call := range calls {
		for _, l := range launchesOf(sameIn(call, n), owner, depth-1) {
			leads = append(leads, lead{l.Node, l.beside || beside})
		}
	}
	return leads
}

// sameIn returns the event of a caller that stands for one of its callee's: the same one, if the callee was looked into.
func sameIn(call Call, n *flow.Node) *flow.Node {
	launch := OriginIn(n.Graph().Tasks[0], n)
	same := First(call.Task.Nodes, func(m *flow.Node) bool { return m.ID >= call.ID && m.Op == launch.Op && m.Pos() == launch.Pos() })
	return cmp.Or(same, call.Node)
}

// CallsWithin returns the calls by which a private function is just a step in the life of an object of the owner type: those from
// its methods, its constructors and their helpers, and those that give the function a goroutine of its own.
func CallsWithin(g *flow.Graph, owner string) []Call {
	if g.IsExported() || constructs(g, owner) {
		return nil
	}
	calls, _ := Calls(g)
	return slices.DeleteFunc(slices.Clone(calls), func(call Call) bool {
		caller := call.Graph()
		isHelper := !isMethod(caller) && !caller.IsExported() && len(call.Args) > 0 && call.Args[0].Kind == flow.Param
		isOwners := models.Owner(caller.Func.Name) == owner || constructs(caller, owner)
		return !isOwners && !isHelper && call.Task.Mode == flow.Main
	})
}

// constructs reports whether a function returns an object of a type that it has made.
func constructs(g *flow.Graph, typeName string) bool {
	isNew := func(v *flow.Value) bool { return v.Kind == flow.Object && v.Name == typeName }
	return Any(g.All(flow.Return), func(ret *flow.Node) bool {
		return ret.Ends() && slices.ContainsFunc(ret.Args, func(v *flow.Value) bool { return slices.ContainsFunc(v.Alts(), isNew) })
	})
}
