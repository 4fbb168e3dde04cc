package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// unfinished says what a return leaves undone, or "" if it may be a normal end or says that it is not complete.
func (v verdict) unfinished(ret *flow.Path) string {
	loop := v.expiry.Loop
	for loop != nil && loop.Head.Frame != v.frame {
		loop = loop.Outer
	}
	results := ret.Args[:len(ret.Args)-1]
	marked := func(result *flow.Value) bool { return isMarked(ret.Value(result), v.expiry) }
	filled := func(result *flow.Value) bool { return !isEmpty(ret.Value(result)) && !v.isUnfilled(result) }
	if v.frame.Returns(sketch.Bool) || slices.ContainsFunc(results, marked) {
		return ""
	}
	switch {
	case len(results) > 0 && !slices.ContainsFunc(results, filled) && loop == nil:
		if v.hasResults() {
			return "with an empty result"
		}
	case loop == nil && slices.ContainsFunc(results, v.isAwaitedResult):
		return "with a result that is not ready"
	case loop == nil || !v.canSucceed() || v.inRunLoop(loop):
	case lifetime.HasEnd(loop) || len(results) > 0 && v.hasGoal(loop):
		if len(results) > 0 {
			return "with a partial result"
		}
		return "with work left undone"
	case v.hasGoal(loop) && anyOf(loop.Nodes(), lifetime.Pauses):
		return "before what it waits for has happened"
	}
	return ""
}

// canSucceed reports whether the function has a way to return nil other than the expiry.
func (v verdict) canSucceed() bool {
	return anyOf(v.All(flow.Return), func(ret *flow.Node) bool {
		return ret.Frame == v.frame && !v.expiry.Dominates(ret) && !lifetime.Failed(flow.From(ret))
	})
}

// inRunLoop reports whether a loop is only a step of one that runs until it is stopped.
func (v verdict) inRunLoop(loop *flow.Loop) bool {
	for outer := loop.Outer; outer != nil && outer.Head.Frame == v.frame; outer = outer.Outer {
		if !outer.Counted && !v.hasGoal(outer) {
			return true
		}
	}
	return false
}

// isAwaitedResult reports whether a result holds the very channel that the wait was for, to say that it is complete.
func (v verdict) isAwaitedResult(result *flow.Value) bool {
	return result.Kind == flow.Object && anyOf(v.expiry.Wait.Arms, func(arm *flow.Node) bool {
		return arm.Op == flow.Recv && lifetime.Awaits(arm) && arm.Flags&sketch.Unused != 0 && (result.Holds(arm.Obj) || slices.Contains(arm.Obj.Owners(), result))
	})
}

func isEmpty(v *flow.Value) bool {
	return v.Kind == flow.Zero || v.Kind == flow.Snapshot && len(v.Args[0].Stores()) == 0 && len(v.Args[0].Parts()) == 0
}

// isUnfilled reports whether a result is a struct that only the other cases of the wait assign.
func (v verdict) isUnfilled(result *flow.Value) bool {
	return result.Kind == flow.Snapshot && len(result.Args[0].Parts()) == 0 && !anyOf(result.Args[0].Stores(), func(store *flow.Node) bool {
		return store.Precedes(v.expiry) || v.expiry.Precedes(store)
	})
}

// isMarked reports whether a result is made for the occasion, as a status or a fallback is.
func isMarked(result *flow.Value, expiry *flow.Node) bool {
	switch {
	case result.Kind == flow.Const || result.Kind == flow.Param:
		return true
	case result.Kind == flow.Choice || isEmpty(result):
		return false
	case result.Kind == flow.Snapshot:
		return !result.Args[0].Before(expiry)
	}
	return !result.Before(expiry)
}

// hasResults reports whether the function has a way to return something.
func (v verdict) hasResults() bool {
	return anyOf(v.All(flow.Return), func(ret *flow.Node) bool { return ret.Frame == v.frame && !isEmpty(ret.Args[0]) })
}

// hasGoal reports whether a loop can succeed by its own work, unlike one that runs until it is stopped.
func (v verdict) hasGoal(loop *flow.Loop) bool {
	return anyOf(loop.Exits(), func(exit *flow.Node) bool {
		if exit.Op != flow.Assume || v.expiry.Dominates(exit) || flow.From(exit).Search(v.returnsNil, nil) == nil {
			return false
		}
		if exit.Obj.Class == sketch.Error {
			return !exit.Holds
		}
		if exit.Obj.Kind == flow.Found || exit.Obj.Kind == flow.Compare && exit.Obj.Args[1].Sentinel() == models.EndOfInput {
			return len(v.frame.Func.Results) > 1
		}
		return !exit.Obj.DependsOn(func(x *flow.Value) bool { return x.Class == sketch.Error }) &&
			exit.Obj.DependsOn(func(x *flow.Value) bool {
				return x.Kind == flow.Result && loop.Contains(x.Node) && lifetime.Works(x.Node) && lifetime.Failure(x.Node) != nil
			})
	})
}
