package falsesuccess

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// empty is a nil error beside a result that is empty, or not ready, because the wait for it was given up.
var empty = judge.Form{
	Name: "empty",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		for _, c := range claims(f) {
			if what := c.lackingResult(); what != "" && !c.isUsualEnd() {
				c.suspect(what)
			}
		}
	},
}

// lackingResult says what is wrong with the result of a single wait, or "".
func (c claim) lackingResult() string {
	isFilled := func(result *flow.Value) bool { return !isEmpty(c.ret.Value(result)) && !c.isFilledByOtherCases(result) }
	switch {
	case c.loop() != nil, len(c.results()) == 0:
	case c.onlyShortensWait(), !c.hidesExpiry():
	case slices.ContainsFunc(c.results(), c.isAwaited):
		return "with a result that is not ready"
	case slices.ContainsFunc(c.results(), isFilled), c.isBesideResult():
	case c.anyReturn(func(ret *flow.Node) bool { return !isEmpty(ret.Args[0]) }):
		return "with an empty result"
	}
	return ""
}

func isEmpty(v *flow.Value) bool {
	if v.Kind == flow.Snapshot {
		return len(v.Args[0].Stores()) == 0 && len(v.Args[0].Parts()) == 0
	}
	return v.Kind == flow.Zero
}

// onlyShortensWait reports whether the same answer follows when a pause, or a helper that gives nothing, runs its course.
func (c claim) onlyShortensWait() bool {
	isPause := lifetime.Pauses(c.expiry.Wait) && c.expiry.Loop == nil
	isSilentHelper := len(c.expiry.Frame.Func.Results) == 0
	dependsOnWait := func(result *flow.Value) bool { return !isEmpty(result) }
	return (isPause || isSilentHelper) && !c.isOwnReturn() && !slices.ContainsFunc(c.results(), dependsOnWait)
}

// isBesideResult reports whether the wait only hands something on, and the function goes the same way however that ends.
func (c claim) isBesideResult() bool {
	if c.isOwnReturn() {
		return false
	}
	callee := c.expiry.Frame.Entered()
	return callee != nil && callee.Flags&sketch.Unused != 0 && lifetime.Any(callee.During(c.expiry.Task), lifetime.Is(flow.Send))
}

// isFilledByOtherCases reports whether a result is a struct that only the other cases of the wait assign.
func (c claim) isFilledByOtherCases(result *flow.Value) bool {
	if result.Kind != flow.Snapshot || len(result.Args[0].Parts()) > 0 {
		return false
	}
	return !lifetime.Any(result.Args[0].Stores(), func(store *flow.Node) bool { return store.Precedes(c.expiry) || c.expiry.Precedes(store) })
}

// isAwaited reports whether a result holds the very channel that the wait was for, to say that it is complete.
func (c claim) isAwaited(result *flow.Value) bool {
	return result.Kind == flow.Object && lifetime.Any(c.expiry.Wait.Arms, func(arm *flow.Node) bool {
		isSignal := arm.Op == flow.Recv && lifetime.Awaits(arm) && arm.Flags&sketch.Unused != 0
		return isSignal && (result.Holds(arm.Obj) || slices.Contains(arm.Obj.Owners(), result))
	})
}
