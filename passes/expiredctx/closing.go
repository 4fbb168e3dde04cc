package expiredctx

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// closing is a Close, Rollback or flush on the way out. By convention, an ended context makes it abrupt but does not prevent it.
var closing = judge.Form{
	Name: "closing",
	Harm: judge.Waste,
	Find: func(f *judge.Function) {
		for _, use := range lateUses(f) {
			if use.closesAnyway() {
				use.suspect(f)
			}
		}
	},
}

func (u lateUse) closesAnyway() bool {
	switch {
	case u.Task.Mode == flow.AfterTest && u.looksLikeClose(), u.isFlushed():
		return true
	case u.Deferred == nil:
		return false
	case isThrough(u.Node, models.IsRollback):
		return true
	case !isThrough(u.Node, isClose):
		return false
	}
	// After a mere check of the context, or in a callee, this is one way out among others, on which the context is live.
	return u.end.Op == flow.Recv && !u.end.Wait.Blocks() || !u.Deferred.Frame.Own
}

func isClose(name string) bool { return models.Member(name) == "Close" }

// isThrough reports whether pick picks the name of the work, or of a callee that it is in.
func isThrough(work *flow.Node, pick func(name string) bool) bool {
	for frame := work.Frame; !frame.Own; frame = frame.Caller {
		if pick(frame.Func.Name) {
			return true
		}
	}
	return pick(work.Name)
}

// looksLikeClose reports whether the work is a method that takes only the context, and whose error is dropped.
func (u lateUse) looksLikeClose() bool {
	return len(u.Args) == 2 && u.Args[1].Class == sketch.Context && u.Flags&sketch.Unused != 0
}

// isFlushed reports whether this is the ordinary work of a callee's goroutine, which a deferred flush starts once more.
func (u lateUse) isFlushed() bool {
	for task := u.Task; task != u.end.Task && task.Origin != nil; task = task.Parent() {
		if task.Origin.Deferred != nil && !task.Origin.Frame.Own {
			return true
		}
	}
	return false
}
