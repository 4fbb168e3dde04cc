package judge

import (
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// maxCallers bounds how far up a question follows callers. Beyond that, the answer is unknown.
const maxCallers = 5

// Repeats answers: does this run again and again?
func (f *Function) Repeats(n *flow.Node) Answer { return f.repeats(n, maxCallers) }

var mayRepeat = unknown("How often it runs depends on callers that are out of sight.")

func (f *Function) repeats(n *flow.Node, depth int) Answer {
	mayLoop := false
	for ; ; n = n.Task.Origin {
		if request := servedRequest(n); request != nil {
			return yes("It runs for every request.").shownAt(request.Pos, "this runs for every request")
		}
		if loop := endlessLoop(n); loop != nil {
			return yes("It runs in a loop with no bound on its passes.").shownAt(f.LoopPos(loop), "this loop repeats it")
		}
		mayLoop = mayLoop || n.Loop != nil
		if n.Task.Mode == flow.Main || n.Task.Mode == flow.Escaped {
			break
		}
	}
	answer := f.startsAgain(n, depth)
	if answer.truth == flow.Maybe {
		return answer.asking(mayLoop, f.about(report.Repeats, n.Task.Frame()))
	}
	if mayLoop && answer.truth == flow.No {
		return unknown("It runs in a loop, whose passes may be many.")
	}
	return answer
}

// FailsAgain is Repeats for a small loss on the way out of a failure. Most such failures end the job that they
// are part of, so where the whole program is in sight it must show what makes the call again.
func (f *Function) FailsAgain(n *flow.Node) Answer {
	answer := f.Repeats(n)
	for i := range answer.open {
		answer.open[i].Kind = report.FailsAgain
	}
	return answer
}

func reachFailsAgain(p *link.Program, reach link.Reach) Answer {
	if reach.Frequency == link.Sometimes && p.IsWhole() {
		return no("It is lost only on a failure, and no request or loop is seen to make the call again.")
	}
	return reachRepeats(reach)
}

// programRepeats is Repeats for the command. With every caller in sight, it takes some sign of a repeat to leave the question open.
func programRepeats(p *link.Program, reach link.Reach) Answer {
	if reach.Frequency == link.Sometimes && !reach.MayRecur && p.IsWhole() {
		return no("No request, loop or subscription in the program is seen to run it again.")
	}
	return reachRepeats(reach)
}

// startsAgain answers for the function that n is in, by its callers.
func (f *Function) startsAgain(n *flow.Node, depth int) Answer {
	switch {
	case f.IsMain(n.Task) || f.isInit(n.Task) || f.Source.InCommand(n.Site()):
		return no("It runs once in the life of the process.")
	case n.Task.Mode == flow.Escaped || depth == 0:
		return mayRepeat
	}
	return byCallers(n.Graph(), mayRepeat, func(call lifetime.Call) Answer { return f.repeats(call.Node, depth-1) })
}

// Repeats answers: does this run again and again?
func (t *Trace) Repeats(n *link.Node) Answer {
	if loop := n.Loop(outline.Endless); loop != nil {
		return reachRepeats(link.Reach{Frequency: link.Often, Loop: n.LoopPlace(loop)})
	}
	answer := reachRepeats(n.Func.Reach())
	if answer.truth == flow.No && n.AnyLoop() != nil {
		return mayRepeat
	}
	return answer
}

// reachRepeats is Repeats for what the link knows of a function.
func reachRepeats(reach link.Reach) Answer {
	switch {
	case reach.Frequency == link.Once:
		return no("It runs once in the life of the process.")
	case reach.Frequency != link.Often:
		return mayRepeat
	case reach.By == nil:
		return yes("It runs in a loop with no bound on its passes.").shownIn(reach.Loop, "this loop repeats it")
	case reach.By.Entry == link.Reconciler:
		return yes("It runs for every change that a controller sees.").shownIn(reach.By.Place(), "this runs for every change")
	case reach.By.Entry == link.API:
		return yes("It runs whenever a user of the library likes.").shownIn(reach.By.Place(), "users of the library call this")
	}
	return yes("It runs for every request.").shownIn(reach.By.Place(), "this runs for every request")
}

// byCallers is yes if it is so for one caller of the function, and no if it is no for all that there can be.
func byCallers(g *flow.Graph, unseen Answer, ask func(lifetime.Call) Answer) Answer {
	calls, all := lifetime.Calls(g)
	var answers []Answer
	if !all {
		answers = append(answers, unseen)
	}
	for _, call := range calls {
		answer := ask(call)
		if answer.truth == flow.Yes {
			return answer
		}
		answers = append(answers, answer)
	}
	return Either(answers...)
}

// servedRequest returns the request of the handler that n is in, or nil.
func servedRequest(n *flow.Node) *flow.Value {
	for frame := n.Frame; frame != nil; frame = frame.Caller {
		if request := lifetime.Served(frame); request != nil {
			return request
		}
	}
	return nil
}

// endlessLoop returns a loop round n, with no bound on its passes, that can go round again after n; or nil.
func endlessLoop(n *flow.Node) *flow.Loop {
	for loop := n.Loop; loop != nil; loop = loop.Outer {
		if !loop.Counted && lifetime.Any(loop.Agains, n.Precedes) {
			return loop
		}
	}
	return nil
}

// IsMain reports whether the process ends with the task.
func (f *Function) IsMain(task *flow.Task) bool {
	name := f.nameOfMain(task)
	return name == "main" && f.Source.Types.Name() == "main" || name == "TestMain" && f.InTest
}

func (f *Function) isInit(task *flow.Task) bool { return f.nameOfMain(task) == "init" }

// nameOfMain returns the name, within the package, of the function whose own task this is; or "".
func (f *Function) nameOfMain(task *flow.Task) string {
	if task.Mode != flow.Main {
		return ""
	}
	return strings.TrimPrefix(task.Entry.Graph().Func.Name, models.Name(f.Source.Types.Path(), ""))
}

// Lasts answers: does this loop go round for as long as its owner runs, and not just until one job is done?
func (f *Function) Lasts(loop *flow.Loop) Answer {
	takesWork := func(n *flow.Node) bool {
		return n.Op == flow.Recv && n.Wait.Blocks() && (n.Periodic() || lifetime.Awaits(n) && !loop.Renews(n.Obj))
	}
	switch {
	case len(loop.Exits()) > 0 && slices.Contains(loop.Head.Frame.Func.Results, sketch.Context):
		return no("The function builds up a context for its caller, so the loop is meant to end.")
	case lifetime.Any(loop.Nodes(), takesWork), len(loop.Exits()) == 0:
		return yes("The loop serves a channel or a ticker, or has no way out.")
	case lifetime.Any(loop.Nodes(), lifetime.Pauses), lifetime.Any(loop.Nodes(), lifetime.Has(models.Reads)):
		return unknown("The loop polls or reads, for a time that cannot be seen.")
	case !lifetime.Any(loop.Exits(), func(exit *flow.Node) bool { return exit.Context() == nil && !exit.AssumesFailure() }):
		return unknown("The loop goes on until it fails or is cancelled.")
	}
	return no("The loop ends when its one job is done.")
}
