package uninterruptible

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// stream is a handler that sends its client one message after another, and waits for each without watching the request.
var stream = judge.Form{
	Name: "stream",
	Harm: judge.Leak,
	Find: func(f *judge.Function) {
		for _, loop := range f.Loops {
			task := loop.Head.Task
			if loop.Counted || !loop.Head.Frame.Own || !f.IsHandler(task) {
				continue
			}
			answer := lifetime.First(loop.Nodes(), sendsToClient)
			feed := lifetime.First(loop.Nodes(), func(n *flow.Node) bool { return n.Op == flow.Recv && lifetime.Alone(n) })
			if answer == nil || feed == nil || mayEndWithRequest(f, feed) {
				continue
			}
			f.Suspect(f.LoopPos(loop), "this handler waits for its next message without watching the request's context, so it stays after its client has left").
				Step(feed, "only a message, or a close, ends this wait").Step(answer, "the client may be long gone by now").
				Advise("receive in a select that also has a case for the Done of the request's context").Needs(f.Repeats(feed))
		}
	},
}

// sendsToClient reports whether n writes to a handler's response, or sends on its stream.
func sendsToClient(n *flow.Node) bool {
	if n.Op != flow.Call || len(n.Args) == 0 {
		return false
	}
	isStream := n.Args[0].Kind == flow.Param && n.Flags&sketch.Invoke != 0 && models.Member(n.Name) == "Send"
	return isStream || slices.ContainsFunc(n.Args, func(arg *flow.Value) bool { return !arg.Class.Scalar() && arg.DependsOn(lifetime.IsResponse) })
}

// mayEndWithRequest reports whether a channel is filled for this request alone, or by code that knows its context.
func mayEndWithRequest(f *judge.Function, feed *flow.Node) bool {
	knowsContext := func(n *flow.Node) bool { return n.Op == flow.Call && len(lifetime.Given(n)) > 0 }
	switch {
	case len(lifetime.Awaited(feed)) > 0, lifetime.Any(f.Carrying(feed.Obj), knowsContext):
		return true
	case feed.Obj.DependsOn(func(v *flow.Value) bool { return v.Kind == flow.Result && slices.ContainsFunc(v.Node.Args, isContext) }):
		return true
	}
	return slices.ContainsFunc(feed.Task.Descendants(), func(task *flow.Task) bool {
		return task.Mode == flow.AfterDone || task.Mode == flow.Goroutine
	})
}

func isContext(v *flow.Value) bool { return v.Class == sketch.Context && !lifetime.IsRouter(v) }
