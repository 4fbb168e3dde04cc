package sharedcancel

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// inFlight is a home-made singleflight: an entry that other callers wait on, and that gets the error of one caller's context.
var inFlight = judge.Form{
	Name: "inflight",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		if sortsErrors(f) {
			return
		}
		for _, keep := range keepings(f) {
			// In a loop, a follower takes its own turn after a failure.
			if e := (entry{keep, keep.Val.Solid()}); e.value.Kind == flow.Object && keep.Loop == nil {
				e.suspectUses(f)
			}
		}
	},
}

// An entry is an object that is kept where other callers find it.
type entry struct {
	keep  *flow.Node
	value *flow.Value
}

func (e entry) suspectUses(f *judge.Function) {
	follower := lifetime.First(slices.Concat(f.All(flow.Recv), f.All(flow.Join)), e.isJoinedAt)
	if follower == nil {
		return
	}
	verdicts := lifetime.Filter(f.All(flow.Store), e.getsError)
	for _, use := range lifetime.Filter(f.Nodes[e.keep.ID:], isUnderCaller) {
		if use.Wait != nil && use.Wait == follower.Wait {
			continue // a follower that gives up fails only itself
		}
		if use.Deferred != nil && use.Frame == use.Deferred.Frame {
			continue // a defer statement drops its call's error
		}
		verdict := lifetime.First(verdicts, func(n *flow.Node) bool { return n.Task == use.Task && use.Precedes(n) })
		if verdict != nil && e.keep.Precedes(use) && flow.Own(e.keep, use) {
			suspectUse(f, use, e.keep, failsAllWhoJoined).
				Step(e.keep, "callers share this entry").Step(use, "only one of them can cancel the work").
				Step(verdict, "its error is kept for all").Step(follower, "who wait for it here").Advise(adviseDetaching)
		}
	}
}

// isJoinedAt reports whether n is a wait on the entry that a caller can reach without having stored it.
// A Put may have found an entry in place.
func (e entry) isJoinedAt(n *flow.Node) bool {
	return e.owns(n.Obj) && (e.keep.Op == flow.Put || !e.keep.Dominates(n))
}

// owns reports whether v is part of the entry as a follower finds it.
func (e entry) owns(v *flow.Value) bool {
	return slices.ContainsFunc(v.Owners(), func(owner *flow.Value) bool {
		switch owner.Kind {
		case flow.Content:
			return owner.LivesAt(e.keep.Home())
		case flow.Choice:
			return owner.MayBe(e.value)
		case flow.Result:
			return len(owner.Node.Args) > 0 && owner.Node.Args[0] == e.keep.Obj
		}
		return false
	})
}

func (e entry) getsError(store *flow.Node) bool {
	setsErrorField := store.Val.Class == sketch.Error && store.Obj.Kind == flow.FieldAddr
	return setsErrorField && (store.Obj.Root().MayBe(e.value) || e.owns(store.Obj))
}
