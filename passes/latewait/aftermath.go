package latewait

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// An aftermath is a way from an expiry to a wait that has no bound.
type aftermath struct {
	*judge.Function
	expiry, wait *flow.Node
	way          *flow.Path
	requests     []*flow.Node // that may tell the work to stop; none if a way leads round them all

	workers    []*flow.Task // the goroutines that can end the wait
	onlyByThem bool         // nothing else can
}

// maxExpiries is how many of the expiries before an event, nearest first, are followed through it. It keeps the cost linear.
const maxExpiries = 16

// aftermaths returns one for each late wait and each expiry that leads to it.
func aftermaths(f *judge.Function) []*aftermath {
	type question struct{}
	return flow.Remember(f.Graph, question{}, func() (all []*aftermath) {
		lastWait := map[*flow.Task]int{}
		for _, wait := range lifetime.Filter(f.All(flow.Wait), lifetime.Unbounded) {
			lastWait[wait.Task] = wait.ID
		}
		followed := map[*flow.Node][]*flow.Node{}
		for _, expiry := range slices.Backward(slices.SortedFunc(slices.Values(lifetime.Departures(f.Graph)), flow.ByOrder)) {
			if !expiry.Task.Frame().Own || lastWait[expiry.Task] < expiry.ID {
				continue
			}
			all = append(all, follow(f, expiry, followed)...)
		}
		slices.Reverse(all)
		return all
	})
}

// follow returns the aftermaths of one expiry, last first. It records in followed which events it has passed.
func follow(f *judge.Function, expiry *flow.Node, followed map[*flow.Node][]*flow.Node) (found []*aftermath) {
	var requests []*flow.Node
	hangs, isUnasked := map[*flow.Node]bool{}, map[*flow.Node]bool{}
	flow.From(expiry).Find(func(p *flow.Path) flow.Verdict {
		if p.Op == flow.Again && p.Loop.Contains(expiry) {
			return flow.Stop // the next pass is a new start
		}
		if before := followed[p.Node]; !slices.Contains(before, expiry) {
			if len(before) == maxExpiries {
				return flow.Stop
			}
			if followed[p.Node] = append(before, expiry); isRequest(p.Node, expiry) {
				requests = append(requests, p.Node)
			}
		}
		if !hangs[p.Node] && canHang(p) && flow.Own(expiry, p.Node) {
			hangs[p.Node], found = true, append(found, &aftermath{Function: f, expiry: expiry, wait: p.Node, way: p})
		}
		return flow.Go
	})
	flow.From(expiry).Search(func(p *flow.Path) bool { isUnasked[p.Node] = true; return false }, func(p *flow.Path) bool {
		return !slices.Contains(followed[p.Node], expiry) || isRequest(p.Node, expiry)
	})
	for _, a := range found {
		if a.workers, a.onlyByThem = workersOf(a.wait); !isUnasked[a.wait] {
			a.requests = lifetime.Filter(requests, func(n *flow.Node) bool { return n.Precedes(a.wait) })
		}
	}
	slices.Reverse(found)
	return found
}

// missedDeadlines returns the aftermaths of an expiry at which the waiter gives up.
func missedDeadlines(f *judge.Function) []*aftermath {
	return slices.DeleteFunc(slices.Clone(aftermaths(f)), func(a *aftermath) bool { return !lifetime.Expires(a.expiry) || !a.givesUp() })
}

// givesUp reports whether the expiry is a deadline, and not a timer that warns that the wait is slow.
func (a *aftermath) givesUp() bool {
	if a.expiry.Context() != nil || lifetime.Any(a.requests, a.expiry.Dominates) {
		return true
	}
	if slices.Contains(a.expiry.Next, a.wait) && len(a.wait.Prev) == 1 {
		return true // it does not even warn
	}
	return lifetime.AnyBelow(a.expiry, func(n *flow.Node) bool { return n.Op == flow.Return && lifetime.Failed(flow.From(n)) })
}

// A reason says why a late wait may not end.
type reason struct {
	clause string
	at     *flow.Node // where the hope for an answer fails, or nil
	step   string     // what happens there
	remedy string
}

func (a *aftermath) suspect(why reason) *judge.Candidate {
	c := a.Suspect(a.wait.Pos(), "after %s, %s has no limit, and %s", a.Expiry(a.expiry), a.Waited(a.wait), why.clause).
		Step(a.expiry, "time is up here").Step(why.at, "%s", why.step).Step(a.wait, "so this can block for ever").
		Advise("%s, or give this wait a timeout of its own", why.remedy).
		CausedAt(a.expiry.Pos()).Along(a.way).Needs(a.GivesUp(a.expiry, judge.AtAll), a.HoldsUp(a.wait), a.GetsPast(a.expiry))
	if why.at != nil {
		c.About(why.at.Pos())
	}
	return c
}

// canHang reports whether the path has reached a wait that only another task can end.
func canHang(p *flow.Path) bool {
	return lifetime.Unbounded(p.Node) && !lifetime.Any(p.Arms, func(arm *flow.Node) bool {
		switch {
		case givesBackSlot(arm):
			return true
		case arm.Op == flow.Join:
			return countsNothing(arm)
		case arm.Op == flow.Send:
			return lifetime.MayHaveRoom(arm.Graph(), arm.Obj)
		case arm.Op == flow.Recv:
			return p.Ended(arm.Obj) || findsItem(arm)
		}
		return false
	})
}

// countsNothing reports whether a wait is for a group in a private field, on which the package does nothing but wait.
func countsNothing(join *flow.Node) bool {
	if join.Obj.Kind != flow.FieldAddr {
		return false
	}
	events, all := join.Graph().Package.Events(join.Obj.Name)
	return all && !lifetime.Any(events, func(n *flow.Node) bool { return n.Op != flow.Join && n.Op != flow.Wait })
}

// givesBackSlot reports whether an arm frees a place in a buffer that its function has claimed.
func givesBackSlot(arm *flow.Node) bool {
	return slices.ContainsFunc(lifetime.Claims(arm.Graph()), func(claim lifetime.Claim) bool {
		return claim.Kind == lifetime.Slot && claim.GivenBack(arm)
	})
}

// findsItem reports whether the buffer that a receive takes from is known to hold something.
func findsItem(recv *flow.Node) bool {
	if !lifetime.MayHaveRoom(recv.Graph(), recv.Obj) {
		return false
	}
	fills := func(n *flow.Node) bool { return n.Op == flow.Send && n.Dominates(recv) }
	return lifetime.Any(recv.Obj.Stores(), fills) || takesToken(recv) || followsLengthTest(recv)
}

func followsLengthTest(recv *flow.Node) bool {
	isLength := func(v *flow.Value) bool { return v.Kind == flow.Len && v.Args[0].Class == sketch.Chan }
	type question struct{}
	tests := flow.Remember(recv.Graph(), question{}, func() []*flow.Node {
		return lifetime.Filter(recv.Graph().All(flow.Assume), func(n *flow.Node) bool { return n.Obj.DependsOn(isLength) })
	})
	isOwnLength := func(v *flow.Value) bool { return isLength(v) && v.Args[0].MayBe(recv.Obj) }
	return lifetime.Any(tests, func(n *flow.Node) bool { return n.Dominates(recv) && n.Obj.DependsOn(isOwnLength) })
}

// takesToken reports whether a receive empties a place in a field whose buffer has a size that is worked out, as a limit's has.
func takesToken(recv *flow.Node) bool {
	if recv.Obj.Kind != flow.Content || recv.Flags&sketch.Unused == 0 {
		return false
	}
	return slices.ContainsFunc(lifetime.Made(recv.Graph(), recv.Obj), func(ch *flow.Value) bool {
		_, known := lifetime.Capacity(ch)
		return !known
	})
}
