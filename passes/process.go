package passes

import (
	"strings"

	"github.com/cancellint/cancellint/internal/flow"
)

// endsProcess reports whether the process ends with the task.
func (c *checker) endsProcess(task *flow.Task) bool {
	if task.Mode != flow.Main {
		return false
	}
	name := strings.TrimPrefix(c.Func.Name, c.source.Types.Path()+".")
	return name == "main" && c.source.Types.Name() == "main" || name == "TestMain" && c.InTest
}

// endsCommand reports whether a path leaves the body of a command-line command, soon after which the process ends.
func (c *checker) endsCommand(p *flow.Path) bool {
	if p.Op != flow.Exit || p.Task.Mode == flow.Goroutine {
		return false
	}
	return c.source.InCommand(outcome(p).Site()) || p.Task.Mode == flow.Main && c.isStepOfMain(c.Graph, 2)
}

// isStepOfMain reports whether a program calls the function of g only on the way from main, and not in a loop.
func (c *checker) isStepOfMain(g *flow.Graph, depth int) bool {
	if c.source.Types.Name() != "main" || g.Func == nil || depth < 0 {
		return false
	}
	if g.Func.Name == c.source.Types.Path()+".main" {
		return true
	}
	callers, _ := c.Package.Users(g.Func.Name)
	return len(callers) == 1 && c.isStepOfMain(callers[0], depth-1) && !anyOf(callers[0].Nodes, func(n *flow.Node) bool {
		return (n.Name == g.Func.Name || n.Frame.Func == g.Func) && (n.Task.Mode != flow.Main || n.Loop != nil && !n.Loop.Head.Frame.Runs(g.Func))
	})
}
