package lifetime

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// A Kind is a kind of thing that is taken and must be given back.
type Kind uint8

// The kinds. The first three limit how much work runs.
const (
	Permit   Kind = iota // of a semaphore
	Slot                 // in a channel, or a token from one
	Tally                // a count that is compared with a limit
	Count                // of a WaitGroup
	Lock                 //
	Entry                // in a registry
	Resource             // that must be closed
)

// A Claim is the taking of one such thing.
type Claim struct {
	*flow.Node
	Kind Kind
	On   *flow.Value
}

// Limits reports whether the claim is a permit to run.
func (c Claim) Limits() bool { return c.Kind <= Tally }

// Held returns the path from the claim on which it has succeeded.
func (c Claim) Held() *flow.Path {
	if failure := Failure(c.Node); failure != nil {
		return flow.From(c.Node).Granting(failure, flow.No)
	}
	return flow.From(c.Node)
}

// Amount returns how many times over a count is taken, if that is known.
func (c Claim) Amount() (n int64, known bool) {
	if c.Kind != Count {
		return 1, true
	}
	return c.Val.Constant()
}

// Claims returns what the graph takes, or seems to: a send is a claim only if a receive gives it back.
func Claims(g *flow.Graph) []Claim {
	type question struct{}
	return slices.Clip(flow.Remember(g, question{}, func() []Claim { return findClaims(g) }))
}

func findClaims(g *flow.Graph) []Claim {
	var claims []Claim
	for _, n := range g.Nodes {
		if !n.Task.Frame().Own {
			continue
		}
		kind, ok := claimed(n)
		if !ok || !Near(n) {
			continue
		}
		if kind < Entry || n.Frame.Own || kind == Entry && n.Frame == n.Frame.Entered() {
			c := Claim{n, kind, n.Obj}
			if kind == Resource {
				c.On = n.Results[0]
			}
			claims = append(claims, c)
		}
	}
	return claims
}

func claimed(n *flow.Node) (Kind, bool) {
	switch n.Op {
	case flow.Acquire:
		return Permit, true
	case flow.Send:
		stocks := n.Obj.Kind == flow.Channel && n.Obj.Frame == n.Frame && n.Loop == nil && len(n.Obj.Homes()) > 0
		return Slot, !stocks && IsToken(n.Val) && !Unbuffered(n.Obj) && !IsNudge(n) && !returned(n) && !isReplaced(n.Obj) &&
			!slices.ContainsFunc(Made(n.Graph(), n.Obj), Unbuffered)
	case flow.Recv:
		takesOne := Awaits(n) && n.Flags&(sketch.Ranged|sketch.CommaOk) == 0 && !IsNudge(n)
		return Slot, takesOne && !Unbuffered(n.Obj) && (lent(n) && !isState(n) || isStocked(n)) && !returned(n)
	case flow.Count:
		return Tally, n.Delta > 0 && limited(n) && (n.Name != "" || Above(n, Is(flow.Lock)) != nil) // tasks share only a count that is safe to share
	case flow.Add:
		return Count, true
	case flow.Lock:
		return Lock, len(n.Graph().Tasks) > 1
	case flow.Put:
		return Entry, len(n.Args) > 0 && !n.Obj.Local() && !removesItself(n)
	case flow.Call:
		return Resource, n.Model.Has(models.Opens) && len(n.Results) > 0
	}
	return 0, false
}

// isReplaced reports whether a channel was taken from a field that the function sets anew, as is done with a signal and not with a limit.
func isReplaced(ch *flow.Value) bool {
	return ch.Kind == flow.Content && ch.Args[0].Kind == flow.FieldAddr && len(ch.Args[0].Stores()) > 0
}

// removesItself reports whether what a Put registers is a function that takes it out again.
func removesItself(put *flow.Node) bool {
	task := put.Val.Task()
	removes := func(n *flow.Node) bool { return n.Op == flow.Delete && n.Obj.Matches(put.Obj) }
	return task != nil && slices.ContainsFunc(task.Nodes, removes)
}

// IsToken reports whether a value that is sent says nothing.
func IsToken(v *flow.Value) bool {
	_, constant := v.Constant()
	return constant || v.Kind == flow.Snapshot && len(v.Args[0].Parts()) == 0 && len(v.Args[0].Stores()) == 0
}

// IsNudge reports whether an arm only wakes a receiver, or makes room: nothing depends on whether it gets through.
func IsNudge(arm *flow.Node) bool {
	last := arm.Wait.Arms[len(arm.Wait.Arms)-1]
	isOutcome := func(v *flow.Value) bool { return v.Node == arm || v.ChosenBy(arm) || v.ChosenBy(last) }
	testsOutcome := func(n *flow.Node) bool { return n.Op == flow.Assume && n.Obj.DependsOn(isOutcome) }
	return last.Op == flow.Default && slices.Equal(arm.Next, last.Next) && !slices.ContainsFunc(arm.Next, testsOutcome)
}

// returned reports whether a send or receive undoes the opposite one before it.
func returned(n *flow.Node) bool {
	return slices.ContainsFunc(n.Graph().On(n.Obj), func(earlier *flow.Node) bool {
		return earlier.Op == flow.Send+flow.Recv-n.Op && earlier.Precedes(n)
	})
}

// lent reports whether a receive takes a token from a pool that it is later sent back to.
func lent(recv *flow.Node) bool {
	return slices.ContainsFunc(recv.Obj.Stores(), func(send *flow.Node) bool {
		if send.Op != flow.Send || !recv.Precedes(send) || recv.Loop != nil {
			return false
		}
		same := send.Val == recv.Val || send.Task == recv.Task && send.Val.Kind == flow.Choice && slices.Contains(send.Val.Args, recv.Val)
		return same || recv.Flags&sketch.Unused != 0 && IsToken(send.Val) && !recv.Obj.Local()
	})
}

// isState reports whether what a receive takes is compared with a constant, so that the channel guards a value and limits nothing.
func isState(recv *flow.Node) bool {
	return AnyBelow(recv, func(n *flow.Node) bool {
		return n.Op == flow.Assume && n.Obj.Kind == flow.Compare && n.Obj.Args[0] == recv.Val && n.Obj.Args[1].Kind == flow.Const
	})
}

// isStocked reports whether a receive takes a token from a field whose channel was filled when it was made.
func isStocked(recv *flow.Node) bool {
	if recv.Flags&sketch.Unused == 0 || recv.Obj.Kind != flow.Content || len(recv.Graph().Tasks) == 1 {
		return false
	}
	return slices.ContainsFunc(Made(recv.Graph(), recv.Obj), func(ch *flow.Value) bool {
		return slices.ContainsFunc(ch.Stores(), func(send *flow.Node) bool {
			return send.Loop != nil && send.Loop.Counted && send.Task.Mode == flow.Main
		})
	})
}

// limited reports whether the counter that n raises is compared with something.
func limited(n *flow.Node) bool {
	isCounter := func(v *flow.Value) bool {
		if v.Kind == flow.Result {
			return len(v.Node.Args) > 0 && v.Node.Args[0] == n.Obj
		}
		return v.Kind == flow.Content && v.Args[0].MayBe(n.Obj)
	}
	return slices.ContainsFunc(n.Graph().All(flow.Assume), func(test *flow.Node) bool {
		if test.Obj.Kind != flow.Compare || test.Task != n.Task || !test.Dominates(n) && !n.Dominates(test) {
			return false
		}
		if isAssertion(test) {
			return false
		}
		x, y := test.Obj.Args[0], test.Obj.Args[1]
		_, fixedX := x.Constant()
		_, fixedY := y.Constant()
		return x.DependsOn(isCounter) && (!fixedY || y.Int > 1) || y.DependsOn(isCounter) && (!fixedX || x.Int > 1)
	})
}

// isAssertion reports whether one outcome of a test leads nowhere, as a panic does.
func isAssertion(test *flow.Node) bool {
	other := Sibling(test)
	return other == nil || len(other.Next) == 0 || len(test.Next) == 0
}

// Undoes reports whether n is the kind of event that gives the claim back.
func (c Claim) Undoes(n *flow.Node) bool {
	switch c.Kind {
	case Permit:
		return n.Op == flow.Release
	case Slot:
		if c.Op == flow.Recv {
			return n.Op == flow.Send
		}
		discardsOne := n.Op == flow.Recv && n.Flags&sketch.Unused != 0 && n.Flags&sketch.Ranged == 0
		awaitsOther := func(arm *flow.Node) bool { return arm != n && Awaits(arm) }
		return c.Op == flow.Send && discardsOne && !slices.ContainsFunc(n.Wait.Arms, awaitsOther)
	case Tally:
		return n.Op == flow.Count && n.Delta < 0
	case Count:
		return n.Op == flow.Subtract
	case Lock:
		return n.Op == flow.Unlock
	case Entry:
		return n.Op == flow.Delete
	}
	return Closes(n)
}

// GivenBack reports whether n, of any graph, gives the claim back.
func (c Claim) GivenBack(n *flow.Node) bool {
	switch {
	case !c.Undoes(n):
		return false
	case c.Kind == Resource:
		return n.Args[0].MayBe(c.On)
	case c.Kind == Lock && n.Graph() == c.Graph():
		return n.Obj.MayBe(c.On)
	}
	return n.Obj.Matches(c.On)
}

// Retaken reports whether n takes the same thing again.
func (c Claim) Retaken(n *flow.Node) bool {
	return n.Op == c.Op && n.Delta == c.Delta && c.Kind != Resource && n.Obj.Matches(c.On)
}
