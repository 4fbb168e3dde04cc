package latewait

import (
	"cmp"
	"slices"
	"time"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
)

// callbackTimer is a bare receive from a timer that runs a function, and so has no channel.
var callbackTimer = judge.Form{
	Name:        "callbacktimer",
	Harm:        judge.Hang,
	BreaksTests: true,
	Find: func(f *judge.Function) {
		for _, tick := range f.All(flow.Recv) {
			if tick.Timer() == nil || len(tick.Wait.Arms) > 1 || !tick.Local() {
				continue
			}
			start := afterFuncOf(tick)
			if start == nil || f.Source.IsTestedForNil(tick.Pos()) {
				continue
			}
			if drainsNewTimer(tick, start) && isLong(start.Val) {
				continue // Stop cannot be too late
			}
			isKept := tick.Frame.Own && tick.Timer().Kind == flow.Content
			isMadeHere := start.Graph() == f.Graph && flow.Own(start, tick)
			if !isKept && !isMadeHere {
				continue // it is a matter for another function
			}
			f.Suspect(tick.Pos(), "%s was made by time.AfterFunc and has no channel, so this receive blocks for ever", f.Subject(tick, "the timer")).
				Step(start, "this timer runs a function").Step(tick, "and sends no tick").
				Advise("do not drain it; to wait for the function, have that signal").CausedAt(start.Pos())
		}
	},
}

// afterFuncOf returns a call of AfterFunc that makes the timer of a receive, unless that may be a timer of another kind.
func afterFuncOf(tick *flow.Node) (start *flow.Node) {
	isSet := func(field *flow.Value) bool { return len(field.Stores()) > 0 }
	for _, timer := range lifetime.Sources(tick.Graph(), tick.Timer()) {
		switch {
		case timer.Kind == flow.Zero:
		case timer.Kind != flow.Timer, timer.Node.Model.Effect != models.AfterFunc, slices.ContainsFunc(timer.Parts(), isSet):
			return nil
		default:
			start = cmp.Or(start, timer.Node)
		}
	}
	return start
}

// isLong reports whether a duration is known to outlast the step from one statement to the next.
func isLong(duration *flow.Value) bool {
	length, known := duration.Constant()
	return known && time.Duration(length) >= time.Minute
}
