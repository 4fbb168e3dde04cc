package judge

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/link"
)

// IsHandler reports whether a task is one that a server or framework runs under a context which ends as it returns.
func (f *Function) IsHandler(task *flow.Task) bool {
	frame := task.Frame()
	switch {
	case task.Mode == flow.Main:
		return lifetime.Served(frame) != nil || f.Source.IsRemoteMethod(frame.Func.Pos)
	case task.Mode != flow.Escaped:
		return false
	}
	return lifetime.Served(frame) != nil || isStartHook(task)
}

func isStartHook(task *flow.Task) bool {
	return task.Mode == flow.Escaped && (task.Func.LivesAt(models.StartHook) || task.Origin.Name == models.MakesStartHook)
}

// EndsWithCall answers: does the context that a task gets by this parameter end as soon as the task has returned?
func (f *Function) EndsWithCall(param *flow.Value, task *flow.Task) Answer {
	switch {
	case isStartHook(task):
		return yes("The context lasts only while the application starts.")
	case f.IsHandler(task) && !isBesideRequest(param):
		return yes("The context ends when the handler returns.")
	}
	q := f.about(report.IsRequests, param.Frame)
	q.Param = f.Source.Name(param.Pos)
	if isBesideRequest(param) {
		return unknown("The handler is given the context beside its request, and it may be one that lasts.").asking(false, q)
	}
	return notOfRequest.asking(false, q)
}

func isBesideRequest(param *flow.Value) bool {
	return lifetime.Served(param.Frame) != nil && !lifetime.IsRequest(param)
}

var notOfRequest = no("No caller is seen to pass a request's context.")

// paramEndsWithCall is EndsWithCall for the whole program.
func paramEndsWithCall(p *link.Program, param *link.Node) Answer {
	answer := contextsEndWithCall(p.Contexts(param))
	if answer.truth == flow.Yes && p.IsGinsOwn(param) && programLacksFallback(p).truth != flow.No {
		return no("Its callers pass gin's own context, which does not end with its request.")
	}
	return answer
}

// HeldCanEnd answers: can the context that a caller holds end while the program goes on?
func (t *Trace) HeldCanEnd(hold *link.Hold) Answer {
	if t.HoldsOnlyGins(hold) && programLacksFallback(t.Program).truth != flow.No {
		return unknown("Only gin's own context is held, which does not end unless ContextWithFallback is set.")
	}
	return t.CanEnd(hold.Context, MidRun)
}

// contextsEndWithCall is EndsWithCall for what the link knows of a context.
func contextsEndWithCall(contexts []link.Atom) Answer {
	i := slices.IndexFunc(contexts, func(ctx link.Atom) bool { return ctx.Origin == link.Request })
	outlasts := func(ctx link.Atom) bool {
		return ctx.Origin == link.Background || ctx.Origin == link.Detached || ctx.Origin == link.Process
	}
	switch {
	case i < 0:
		return notOfRequest
	case slices.ContainsFunc(contexts, outlasts):
		return no("Some callers pass a context that lasts, and a request's may never take this path.")
	}
	return yes("Its callers pass a request's context, which ends when the handler returns.").shownIn(contexts[i].Node.Place(), "the context "+describe(contexts[i]))
}

// LacksFallback answers: is gin's own context, as by default, deaf to the end of its request?
func (f *Function) LacksFallback() Answer {
	if len(f.Package.Settings(models.GinFallback)) > 0 {
		return no("The package sets ContextWithFallback.")
	}
	return mayHaveFallback.asking(false, report.Question{Kind: report.LacksFallback})
}

var mayHaveFallback = unknown("Another package may set ContextWithFallback.")

// programLacksFallback is LacksFallback for the whole program, whose engine may still come from a library.
func programLacksFallback(p *link.Program) Answer {
	if stores, _ := p.StoresTo(models.GinFallback); len(stores) > 0 {
		return no("The program sets ContextWithFallback.")
	}
	return mayHaveFallback
}
