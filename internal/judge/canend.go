package judge

import (
	"go/token"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/lower"
	"github.com/cancellint/cancellint/internal/engine/models"
)

// An Ending is how a context can end. Each one serves wherever an earlier one is needed.
type Ending uint8

// The endings.
const (
	never      Ending = iota
	AtAll             // if only at shutdown
	MidRun            // while the program goes on
	ByDeadline        //
)

// CanEnd answers: can this context end, in the way that the harm needs?
func (f *Function) CanEnd(ctx *flow.Value, needed Ending) Answer {
	var best source
	open := false
	for _, s := range f.sources(f.Graph, ctx, maxCallers) {
		if s.ending > best.ending {
			best = s
		}
		open = open || s.open
	}
	switch {
	case best.ending >= needed:
		return yes("The context %s.", best.how).shownAt(best.at, "the context "+best.how)
	case needed > AtAll && lifetime.Lifelong(ctx):
		return no("The context is a service's own, so its end is a shutdown.")
	case needed > AtAll && open && f.isAlwaysGivenLifelong(ctx):
		return no("Every caller passes a service's own context, whose end is a shutdown.")
	case open:
		return unknown("Whether the context can end depends on code in other packages.")
	case best.ending == never:
		return no("Nothing can end the context.")
	case best.ending == AtAll:
		return no("The context ends only at shutdown.")
	}
	return no("Nothing gives the context a deadline.")
}

func (f *Function) isAlwaysGivenLifelong(ctx *flow.Value) bool {
	param := lifetime.FromCaller(ctx)
	return param != nil && lifetime.AlwaysLifelong(f.Graph, param)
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
	open   bool // code out of sight may end it sooner
}

func (f *Function) sources(g *flow.Graph, ctx *flow.Value, depth int) (found []source) {
	for _, origin := range lifetime.Origins(g, ctx) {
		switch {
		case lifetime.IsEndless(origin):
		case origin.Type() == lower.Request:
			found = append(found, source{MidRun, "ends with this request", origin.Pos, true})
		case origin.Kind != flow.Derived || depth == 0:
			found = append(found, source{open: true})
		default:
			found = append(found, f.ownSource(origin.Node))
			found = append(found, f.sources(origin.Node.Graph(), origin.Args[0], depth-1)...)
		}
	}
	return found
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
		return source{ending: AtAll, how: "is cancelled when its owner stops", at: at, open: true}
	}
	return source{ending: MidRun, how: "is made to be cancelled", at: at}
}
