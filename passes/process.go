package passes

import (
	"strings"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
)

// endsProcess reports whether the process ends with the task.
func (c *checker) endsProcess(task *flow.Task) bool {
	if task.Mode != flow.Main {
		return false
	}
	name := strings.TrimPrefix(c.Func.Name, models.Name(c.source.Types.Path(), ""))
	return name == "main" && c.source.Types.Name() == "main" || name == "TestMain" && c.InTest
}

// endsCommand reports whether a path leaves the body of a command-line command, soon after which the process ends.
func (c *checker) endsCommand(p *flow.Path) bool {
	if p.Op != flow.Exit || p.Task.Mode == flow.Goroutine {
		return false
	}
	return c.source.InCommand(outcome(p).Site()) || p.Task.Mode == flow.Main && c.isStepOfMain(c.Graph, maxSteps)
}

// maxSteps bounds the callers between a function and the start of its program.
const maxSteps = 4

// isStepOfMain reports whether a program calls the function of g only on the way from main or a command, and not in a loop.
func (c *checker) isStepOfMain(g *flow.Graph, steps int) bool {
	if c.source.Types.Name() == "main" && g.Func.Name == models.Name(c.source.Types.Path(), "main") {
		return true
	}
	return steps > 0 && lifetime.EveryCall(g, func(call lifetime.Call) bool {
		start := call.Node
		if call.Task.Mode == flow.Goroutine {
			start = call.Task.Origin
		}
		if repeats := func(n *flow.Node) bool { return n.Loop != nil && !n.Loop.Head.Frame.Runs(g.Func) }; repeats(call.Node) || repeats(start) {
			return false
		}
		return c.source.InCommand(call.Site()) || start.Task.Mode == flow.Main && c.isStepOfMain(call.Graph(), steps-1)
	})
}
