package judge

import (
	"math"
	"slices"
	"time"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
)

// tolerableLinger is how long a goroutine that nobody waits for may outlast its context.
const tolerableLinger = time.Minute

// Overruns is TakesLong for a loop that pauses, for a time that is in sight, without watching ctx:
// can it outlast the context by long enough to matter?
func (f *Function) Overruns(pause *flow.Node, ctx *flow.Value) Answer {
	length := lifetime.Duration(pause.Arms[0])
	longest := lifetime.Longest(length, pause.Loop)
	switch {
	case isRestOfInterval(length):
		return no("The pause is what is left of an interval, which is most often little.")
	case fitsDeadline(pause, length):
		return no("The loop pauses only if that leaves time before the context's deadline.")
	case f.IsMain(pause.Task) && lifetime.Limit(ctx) != nil:
		return no("The overrun holds up only the end of the process.")
	case longest*lifetime.Passes(pause.Loop) < float64(tolerableLinger) && lifetime.Unawaited(pause.Task):
		return no("Nobody waits for this goroutine, and all the pauses are over within %v.", tolerableLinger)
	case !lifetime.IsLastPause(pause, ctx):
		return pausesAddUp(longest, lifetime.Passes(pause.Loop))
	case f.isLeftBehind(pause.Task):
		return no("The caller leaves this goroutine behind, and it stops after the pause.")
	case longest >= float64(tolerableLinger) && !math.IsInf(longest, 1):
		// That is long even for a goroutine.
	case isSchedule(pause):
		return no("The loop runs on a schedule, gives no result, and stops at the next tick.")
	case lifetime.Unawaited(pause.Task):
		return no("Nobody waits for this goroutine, and it stops after the pause.")
	}
	return f.TakesLong(pause)
}

func pausesAddUp(each, passes float64) Answer {
	if each < float64(tolerableWait) && each*passes <= float64(tolerableWait) {
		return no("All the pauses together are over within %v.", tolerableWait)
	}
	return yes("The loop can pause again after the context has ended.")
}

// isRestOfInterval reports whether a duration is counted from a reading of the clock, and is no wait until a given time.
func isRestOfInterval(d *flow.Value) bool {
	isUntilGiven := lifetime.ReadsClock(d) && len(d.Node.Args) == 1 && !d.Node.Args[0].DependsOn(lifetime.ReadsClock)
	return d.DependsOn(lifetime.ReadsClock) && !isUntilGiven
}

// fitsDeadline reports whether each pass compares the length of its pause with what is left until a context's deadline.
func fitsDeadline(pause *flow.Node, length *flow.Value) bool {
	isDeadline := func(v *flow.Value) bool { return v.Kind == flow.Result && v.Node.Model.Effect == models.Deadline }
	return lifetime.Above(pause, func(test *flow.Node) bool {
		return test.Op == flow.Assume && pause.Loop.Contains(test) && test.Obj.DependsOn(isDeadline) && test.Obj.DependsOn(length.MayBe)
	}) != nil
}

func (f *Function) isLeftBehind(task *flow.Task) bool {
	return slices.ContainsFunc(lifetime.Abandonments(f.Graph), func(a lifetime.Abandonment) bool {
		return a.Work == task && a.Onward(lifetime.IsExit) != nil
	})
}

func isSchedule(pause *flow.Node) bool {
	return pause.Arms[0].Periodic() && pause.Task.Mode == flow.Main && len(pause.Task.Frame().Func.Results) == 0
}
