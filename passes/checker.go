package passes

import (
	"fmt"
	"go/ast"
	"go/token"
	"iter"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/syntax"
)

// A checker is what a rule works with: the graph of one function, and its source.
type checker struct {
	*flow.Graph
	source syntax.Package

	claims       func() []lifetime.Claim
	expiries     func() []*flow.Node
	abandonments func() []lifetime.Abandonment

	rule   string
	drafts *[]*draft
}

func newChecker(g *flow.Graph, source syntax.Package) *checker {
	return &checker{
		Graph: g, source: source,
		claims:       sync.OnceValue(func() []lifetime.Claim { return lifetime.Claims(g) }),
		expiries:     sync.OnceValue(func() []*flow.Node { return lifetime.Expiries(g) }),
		abandonments: sync.OnceValue(func() []lifetime.Abandonment { return lifetime.Abandonments(g) }),
	}
}

// A draft is a finding that a rule is still describing.
type draft struct {
	report.Finding
	graph  *flow.Graph
	source syntax.Package
}

// report starts a finding about the event at pos.
func (c *checker) report(pos token.Pos, format string, args ...any) *draft {
	d := &draft{graph: c.Graph, source: c.source}
	d.Rule, d.Level, d.Message = c.rule, report.Warning, fmt.Sprintf(format, args...)
	if d.Pos, d.End = c.source.Span(pos); pos.IsValid() {
		*c.drafts = append(*c.drafts, d)
	}
	return d
}

// step adds an event to the path. Events at one place, as in a call into another package, share a step.
func (d *draft) step(n *flow.Node, format string, args ...any) *draft {
	if n == nil {
		return d
	}
	if n.Op == flow.Default {
		return d.stepAt(d.source.DefaultCase(n.Pos()), format, args...)
	}
	return d.stepAt(n.Pos(), format, args...)
}

func (d *draft) stepAt(pos token.Pos, format string, args ...any) *draft {
	step := report.Step{Text: fmt.Sprintf(format, args...)}
	step.Pos, step.End = d.source.Span(pos)
	switch last := len(d.Steps) - 1; {
	case !pos.IsValid():
	case last >= 0 && d.Steps[last].Pos == step.Pos:
		d.Steps[last].Text += "; " + step.Text
	default:
		d.Steps = append(d.Steps, step)
	}
	return d
}

func (d *draft) advise(format string, args ...any) *draft {
	d.Advice = fmt.Sprintf(format, args...)
	return d
}

// about names further places by which another finding of the same defect is known.
func (d *draft) about(places ...token.Pos) *draft {
	for _, pos := range places {
		start, _ := d.source.Span(pos)
		d.Defect = append(d.Defect, start)
	}
	return d
}

// strictIf keeps the finding for -strict if its shape is often deliberate.
func (d *draft) strictIf(deliberate bool) *draft {
	if deliberate {
		d.Level = report.Note
	}
	return d
}

// fix offers edits, if there are any.
func (d *draft) fix(message string, edits []analysis.TextEdit) *draft {
	if len(edits) > 0 {
		d.Fix = &analysis.SuggestedFix{Message: message, TextEdits: edits}
	}
	return d
}

// loopPos returns the position of a loop's statement.
func (c *checker) loopPos(l *flow.Loop) token.Pos {
	pos := l.Head.Pos()
	for _, n := range c.source.Path(pos) {
		switch n.(type) {
		case *ast.ForStmt, *ast.RangeStmt:
			return n.Pos()
		}
	}
	return pos
}

// outcome returns the return by which a path that has reached its exit leaves its task, or else the exit.
func outcome(exit *flow.Path) *flow.Node {
	if ret := exit.Departure(); ret != nil {
		return ret.Node
	}
	return exit.Node
}

// nodeIn returns a function that picks the paths that have reached one of the nodes.
func nodeIn(nodes ...*flow.Node) func(*flow.Path) bool {
	return func(p *flow.Path) bool { return slices.Contains(nodes, p.Node) }
}

// at makes a test of events into one of paths.
func at(pick func(*flow.Node) bool) func(*flow.Path) bool {
	return func(p *flow.Path) bool { return pick(p.Node) }
}

func anyOf(nodes []*flow.Node, pick func(*flow.Node) bool) bool {
	return lifetime.First(nodes, pick) != nil
}

// isMoot reports whether a finding about the end of ctx is of no consequence, as things stand.
func (c *checker) isMoot(ctx *flow.Value) bool {
	return c.InTest || ctx != nil && lifetime.NeverEnds(c.Graph, ctx)
}

// mayNeverEnd is isMoot, save that a program, all of whose callers are in sight, must show how ctx can end.
func (c *checker) mayNeverEnd(ctx *flow.Value) bool {
	return c.isMoot(ctx) || c.source.Types.Name() == "main" && !lifetime.SeenToEnd(c.Graph, ctx)
}

// departures returns the arms by which a waiter gives up: expiries, and signals to stop that it passes on.
func (c *checker) departures() []*flow.Node {
	type question struct{}
	return flow.Remember(c.Graph, question{}, func() []*flow.Node {
		return slices.Concat(c.expiries(), lifetime.Filter(c.All(flow.Recv), lifetime.RelaysStop))
	})
}

// keepings returns the events that keep something in a field, package variable or registry.
func (c *checker) keepings() []*flow.Node {
	type question struct{}
	return flow.Remember(c.Graph, question{}, func() []*flow.Node {
		return lifetime.Filter(c.Nodes, func(n *flow.Node) bool { return n.Home() != "" })
	})
}

// eventsAndCallers returns the events at home that pick picks, also as the callers of the functions that they are in see them.
func (c *checker) eventsAndCallers(home string, pick func(*flow.Node) bool) (picked []*flow.Node) {
	events, _ := c.Package.Events(home)
	for _, n := range lifetime.Filter(events, pick) {
		picked = append(picked, n)
		callers, _ := c.Package.Users(n.Graph().Func.Name)
		for _, g := range callers {
			picked = append(picked, lifetime.Filter(g.Nodes, pick)...)
		}
	}
	return picked
}

// bareReceives yields the receives, in the function's own tasks and from a channel made in sight,
// that have no other way out and hold up a caller.
func (c *checker) bareReceives() iter.Seq[*flow.Node] {
	return func(yield func(*flow.Node) bool) {
		for _, arm := range c.All(flow.Recv) {
			bare := arm.Obj.Kind == flow.Channel && arm.Task.Frame().Own && lifetime.Alone(arm) && lifetime.HoldsUpCaller(arm.Task)
			if bare && !yield(arm) {
				return
			}
		}
	}
}

func (c *checker) hasLastWord(g *flow.Graph) bool { return g.Func == c.Func || lifetime.HasLastWord(g) }
