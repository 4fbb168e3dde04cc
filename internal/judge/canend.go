package judge

import (
	"cmp"
	"go/token"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/link"
)

// An Ending is how a context can end. Each one serves wherever an earlier one is needed.
type Ending = link.Ending

// The endings.
const (
	AtAll      = link.AtAll  // if only at shutdown
	MidRun     = link.MidRun // while the program goes on
	ByDeadline = link.ByDeadline
)

// CanEnd answers: can this context end, in the way that the harm needs?
func (f *Function) CanEnd(ctx *flow.Value, needed Ending) Answer {
	var best source
	var questions []report.Question
	blind := false
	for _, s := range f.sources(f.Graph, ctx, maxCallers) {
		if s.ending > best.ending {
			best = s
		}
		if s.question != nil && (s.question.Kind != report.IsRemade || needed < ByDeadline) {
			s.question.Ending = uint8(needed)
			questions = append(questions, *s.question)
		}
		blind = blind || s.blind
	}
	isOpen := blind || len(questions) > 0
	switch {
	case best.ending >= needed:
		return yes("The context %s.", best.how).shownAt(best.at, "the context "+best.how)
	case needed > AtAll && lifetime.Lifelong(ctx):
		return no("The context is a service's own, so its end is a shutdown.").asking(false, questions...)
	case needed > AtAll && isOpen && f.isAlwaysGivenLifelong(ctx):
		return no("Every caller passes a service's own context, whose end is a shutdown.").asking(false, questions...)
	case isOpen:
		return mayEnd.asking(blind, questions...)
	}
	return cannotEnd(best.ending)
}

func (f *Function) isAlwaysGivenLifelong(ctx *flow.Value) bool {
	param := lifetime.FromCaller(ctx)
	return param != nil && lifetime.AlwaysLifelong(f.Graph, param)
}

var mayEnd = unknown("Whether the context can end depends on code that is out of sight.")

func cannotEnd(best Ending) Answer {
	switch best {
	case link.Never:
		return no("Nothing can end the context.")
	case AtAll:
		return no("The context ends only at shutdown.")
	}
	return no("Nothing gives the context a deadline.")
}

// contextsCanEnd is CanEnd for what the link knows of a context.
func contextsCanEnd(contexts []link.Atom, needed Ending) Answer {
	best := slices.MaxFunc(contexts, func(a, b link.Atom) int { return cmp.Compare(a.Ending, b.Ending) })
	from := func(origin link.Origin) int {
		return slices.IndexFunc(contexts, func(ctx link.Atom) bool { return ctx.Origin == origin })
	}
	if i := from(link.Caller); i >= 0 && best.Ending < needed {
		best, needed = contexts[i], contexts[i].Ending // a library must expect any deadline
	}
	switch {
	case best.Ending >= needed:
		return yes("The context %s.", describe(best)).shownIn(best.Node.Place(), "the context "+describe(best))
	case from(link.Unseen) >= 0 || from(link.Request) >= 0:
		return mayEnd
	}
	return cannotEnd(best.Ending)
}

// CanEnd answers: can this context end, in the way that the harm needs?
func (t *Trace) CanEnd(ctx link.Atom, needed Ending) Answer {
	return contextsCanEnd([]link.Atom{ctx}, needed)
}

// describe says what a context does at the place that it comes from, as a predicate.
func describe(ctx link.Atom) string {
	switch {
	case ctx.Ending == ByDeadline && ctx.N != link.NoLimit:
		return "gets a deadline of " + ctx.Duration().String()
	case ctx.Ending == ByDeadline:
		return "gets a deadline"
	case ctx.Origin == link.Request:
		return "ends with this request"
	case ctx.Origin == link.Caller:
		return "comes from a caller of the library"
	case ctx.Ending == MidRun:
		return "is made to be cancelled"
	case ctx.Ending == AtAll:
		return "ends at shutdown"
	}
	return "comes from a caller"
}

// GivesUp is CanEnd for the arm by which a wait ends early, which may also be a timer's, or a signal to stop.
func (f *Function) GivesUp(arm *flow.Node, needed Ending) Answer {
	switch ctx := arm.Context(); {
	case ctx != nil:
		return f.CanEnd(ctx, needed)
	case arm.Timed():
		return yes("A timer ends the wait.")
	}
	return unknown("What ends the wait is a signal, which may come only at shutdown.")
}

// A source is one thing that can end a context.
type source struct {
	ending Ending
	how    string // what the context does, as a predicate
	at     token.Pos

	// Code out of sight may end it sooner. The whole program can answer the question, and nothing can if it is blind.
	question *report.Question
	blind    bool
}

func (f *Function) sources(g *flow.Graph, ctx *flow.Value, depth int) (found []source) {
	for _, origin := range lifetime.Origins(g, ctx) {
		switch {
		case lifetime.IsEndless(origin):
		case origin.Kind != flow.Derived || depth == 0:
			found = append(found, f.outerSource(origin))
		default:
			found = append(found, f.ownSource(origin.Node))
			found = append(found, f.sources(origin.Node.Graph(), origin.Args[0], depth-1)...)
		}
	}
	return found
}

// outerSource returns what is known of a context that comes from elsewhere.
func (f *Function) outerSource(ctx *flow.Value) (s source) {
	if lifetime.IsRequest(ctx) {
		s = source{ending: MidRun, how: "ends with this request", at: ctx.Pos}
	}
	switch {
	case ctx.Kind == flow.Param && ctx.Pos.IsValid():
		s.question = new(f.about(report.CanEnd, ctx.Frame))
		s.question.Param = f.Source.Name(ctx.Pos)
	case ctx.Kind == flow.Content && ctx.Class == sketch.Context && len(ctx.Homes()) == 1:
		s.question = &report.Question{Kind: report.CanEnd, Home: ctx.Homes()[0]}
	default:
		s.blind = true
	}
	return s
}

// ownSource returns what ends a derived context, apart from its parent.
func (f *Function) ownSource(derive *flow.Node) source {
	at := derive.Site()
	switch {
	case derive.Model.Has(models.Timed):
		return source{ending: ByDeadline, how: "gets a deadline", at: at}
	case derive.Model.Has(models.Signals):
		return source{ending: AtAll, how: "ends on a signal to the process", at: at}
	case derive.Model.Effect == models.GroupContext:
		return source{ending: MidRun, how: "ends when a task of its group fails", at: at}
	case f.IsMain(derive.Task):
		return source{ending: AtAll, how: "is cancelled by main", at: at}
	case len(derive.Results[1].Homes()) > 0:
		return source{ending: AtAll, how: "is cancelled when its owner stops", at: at, blind: true}
	}
	s := source{ending: AtAll, how: "is made to be cancelled", at: at}
	if isOnlyDeferred(derive.Results[1]) {
		s.ending = link.Never // as far as its maker's callers can tell
	}
	// What is made once ends with the program's work.
	switch again := f.Repeats(derive); {
	case again.truth == flow.Yes:
		s.ending = MidRun
	case len(again.open) > 0:
		s.question, s.blind = new(again.open[0]), again.blind
		s.question.Kind = report.IsRemade
	default:
		s.blind = again.truth == flow.Maybe
	}
	return s
}

func isOnlyDeferred(cancel *flow.Value) bool {
	g := cancel.Args[0].Node.Graph()
	return !lifetime.Escapes(g, cancel) && !lifetime.Any(g.On(cancel), func(n *flow.Node) bool { return n.Deferred == nil || n.Task.Mode != flow.Main })
}

// remadeCanEnd is CanEnd for a context that is made to be cancelled, by how often the link finds that its maker runs.
func remadeCanEnd(reach link.Reach) Answer {
	switch reach.Frequency {
	case link.Often:
		return yes("The context is made to be cancelled.")
	case link.Once:
		return cannotEnd(AtAll)
	}
	return mayEnd
}
