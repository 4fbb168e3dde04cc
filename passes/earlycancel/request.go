package earlycancel

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// request is work that is started or queued on a request's context, and that nothing waits for before the handler returns.
var request = judge.Form{
	Name: "request",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		for _, work := range requestWork(f) {
			if !work.start.Task.Frame().Own {
				continue // a matter for the handler that is only registered here
			}
			exit := work.leftBehind(f)
			if exit == nil {
				continue
			}
			pos := work.need.Site()
			found := f.Suspect(pos, "nothing waits for this work, so it is cut short when %s ends, as a request's does once it is answered", f.ContextName(work.ctx)).
				Step(work.start, "the work is handed off here").Step(lifetime.Outcome(exit), "the function returns without waiting").Step(work.need, "so this fails").
				Advise("give the work context.WithoutCancel of that context, with a timeout of its own").
				CausedAt(work.start.Site()).Along(exit).Needs(f.EndsWithCall(work.ctx, work.start.Task))
			if work.need.Op == flow.Call {
				found.Needs(f.Heeds(work.need))
			}
		}
	},
}

// requestWork returns the hand-offs of work that needs a context which the function was given.
func requestWork(f *judge.Function) (found []handedWork) {
	for _, task := range f.Tasks[1:] {
		if !runsLater(task) || lifetime.Shared(task.Origin) {
			continue // work for all callers is a matter for sharedcancel
		}
		need := lifetime.First(lifetime.Nodes(task), func(n *flow.Node) bool {
			isWholeTask := n.Op == flow.Call && !task.Seen()
			stopsLoop := n.Op == flow.Recv && isInEndlessLoop(n) && lifetime.Any(n.Wait.Arms, (*flow.Node).Timed)
			return (isWholeTask || stopsLoop || isStepOfJob(n)) && givenTo(task.Parent(), lifetime.Uses(n)) != nil
		})
		if need != nil && (f.IsHandler(task.Parent()) || isDetachedJob(task, need)) {
			found = append(found, handedWork{start: task.Origin, need: need, ctx: givenTo(task.Parent(), lifetime.Uses(need))})
		}
	}
	for _, send := range f.All(flow.Send) {
		if ctx := givenTo(send.Task, queuedContexts(f, send)); ctx != nil {
			found = append(found, handedWork{start: send, need: send, ctx: ctx})
		}
	}
	return found
}

// runsLater reports whether a task is a goroutine, a timer's function, or a function that is put in a queue.
func runsLater(task *flow.Task) bool {
	start := task.Origin
	if task.Mode != flow.Escaped {
		return task.Mode == flow.Goroutine || task.Mode == flow.AfterTimer
	}
	return start.Op == flow.Send && !start.Obj.Local() || start.Op == flow.Call && models.Queues(start.Name) && len(start.Results) < 2
}

// isDetachedJob reports whether a task does one job of the function's own, and tells nobody how that went.
// Any other may be awaited by the function's caller, or be meant to stop with the context.
func isDetachedJob(task *flow.Task, need *flow.Node) bool {
	keepsInTouch := func(n *flow.Node) bool {
		signals := lifetime.Is(flow.Send, flow.Close, flow.Subtract)(n) || lifetime.Closes(n) && n.Args[0].Before(task.Entry)
		return signals || isInEndlessLoop(n) || n.Frame.Own && n.Context() != nil
	}
	isStoppable := func(ctx *flow.Value) bool { return ctx.Kind == flow.Derived && !ctx.Node.Model.Has(models.Timed) }
	switch start := task.Origin; {
	case !start.Frame.Own && !task.RunsOwnCode(), start.Deferred != nil:
		return false
	case task.Mode == flow.Goroutine && start.Obj != nil:
		return false // its group can be waited for
	case slices.ContainsFunc(lifetime.Lineage(lifetime.Uses(need)[0]), isStoppable):
		return false
	}
	return !lifetime.Any(task.Nodes, keepsInTouch)
}

// queuedContexts returns those in a job that is sent to a worker, which works under them and sends no reply.
func queuedContexts(f *judge.Function, send *flow.Node) []*flow.Value {
	job := send.Val
	if job.Kind == flow.Snapshot {
		job = job.Args[0]
	}
	isChannel := func(v *flow.Value) bool { return v.Class == sketch.Chan }
	if job.Kind != flow.Object || !job.Frame.Own && !send.Local() || send.Obj.Local() || slices.ContainsFunc(job.Held(), isChannel) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(job.Held()), func(v *flow.Value) bool {
		return v.Class != sketch.Context || !lifetime.KeepsForLater(f.Graph, job, v)
	})
}

// givenTo returns the parameter of a task whose end is sure to end one of the contexts, or nil.
func givenTo(task *flow.Task, contexts []*flow.Value) *flow.Value {
	mayBeCutLoose := func(v *flow.Value) bool {
		return v.Kind == flow.Background || v.Kind == flow.Related && !v.Node.Model.Has(models.Quiet)
	}
	for _, ctx := range contexts {
		lineage := lifetime.Lineage(ctx)
		isRequestItself := lifetime.IsRouter(ctx) || ctx.Class != sketch.Context && ctx.Kind != flow.Result
		if isRequestItself || slices.ContainsFunc(lineage, mayBeCutLoose) {
			continue
		}
		for _, v := range lineage {
			if v.Kind == flow.Param && v.Frame == task.Frame() && (lifetime.IsPlainContext(v) || lifetime.IsRouter(v) || isStream(v, lineage)) {
				return v
			}
		}
	}
	return nil
}

// isStream reports whether a lineage has the context of a server's stream, which is v.
func isStream(v *flow.Value, lineage []*flow.Value) bool {
	return slices.ContainsFunc(lineage, func(ctx *flow.Value) bool {
		return ctx.Kind == flow.Field && ctx.Args[0] == v && models.Of(ctx.Name).Has(models.EndsWithCall)
	})
}

// leftBehind returns a path on which the function succeeds, with nothing after the hand-off that the work could run beside; or nil.
func (w handedWork) leftBehind(f *judge.Function) *flow.Path {
	if lifetime.Any(f.All(flow.Call), func(n *flow.Node) bool { return n.Name == "io.Pipe" }) {
		return nil // whatever reads the pipe waits for the work
	}
	if lifetime.Any(f.All(flow.Wait), func(wait *flow.Node) bool { return wait.Blocks() && mayAwait(wait, w.start) && wait != w.start.Wait }) {
		return nil
	}
	mayBeSideLine := isInEndlessLoop(w.need) || !f.IsHandler(w.start.Task)
	return flow.From(w.start).Search(lifetime.IsExit, func(p *flow.Path) bool {
		lasts := p.Op == flow.Head && !p.Loop.Counted || p.Model.Has(models.Reads|models.Listens) || passesRequestOn(p.Node)
		return lasts || fails(p) || mayBeSideLine && w.isMainWork(p.Node)
	})
}

// passesRequestOn reports whether n is middleware's call of the next handler.
func passesRequestOn(n *flow.Node) bool {
	callsNext := n.Op == flow.Call && n.Name == "" && slices.ContainsFunc(n.Args, lifetime.IsResponse)
	return callsNext || n.Name == models.GinNext || models.Member(n.Name) == models.Member(models.Serve)
}

// isMainWork reports whether n is work beside which the task may be of use: anything but the reply for a loop, and else more under the same context.
func (w handedWork) isMainWork(n *flow.Node) bool {
	if isInEndlessLoop(w.need) {
		return lifetime.Works(n) && !slices.ContainsFunc(n.Args, func(arg *flow.Value) bool { return arg.DependsOn(lifetime.IsResponse) })
	}
	return lifetime.StartsWork(n) && givenTo(n.Task, lifetime.Uses(n)) == w.ctx
}
