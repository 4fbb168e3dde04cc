package earlycancel

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// dependent returns the part of v that stops working when ctx ends, or nil.
func dependent(f *judge.Function, v, ctx *flow.Value) *flow.Value {
	if isInert(v) || v.Kind == flow.Choice {
		return nil
	}
	endsWith := func(other *flow.Value) bool { return slices.Contains(lifetime.CertainLineage(other), ctx) }
	if endsWith(v) || slices.ContainsFunc(laterUses(v), endsWith) {
		return v
	}
	if v.Kind == flow.Object && lifetime.KeepsForLater(f.Graph, v, ctx) {
		return v
	}
	for _, part := range v.Held() {
		if part = responseOf(part); !isBound(part) || !lifetime.Descends(part, ctx) {
			continue
		}
		// A request or command that is not under way may be held only to be looked at.
		isIdle := part.Node.Model.Has(models.Carries) && !lifetime.IsStarted(f.Graph, part)
		if !isIdle || part == v || v.Kind == flow.Func {
			return part
		}
	}
	return nil
}

func isInert(v *flow.Value) bool { return v.Class == sketch.Error || v.Class.Scalar() }

// isBound reports whether v is a body, stream or the like, which lasts only as long as the context of the call that gave it.
func isBound(v *flow.Value) bool {
	isFirstResult := v.Kind == flow.Result && v.Int == 0
	return isFirstResult && v.Class != sketch.Error && v.Node.Model.Has(models.Bound)
}

const responseBody = "net/http.Response.Body"

// responseOf returns the response whose body v is, or else v.
func responseOf(v *flow.Value) *flow.Value {
	if v.Kind == flow.Content && v.Args[0].Name == responseBody {
		return v.Args[0].Args[0]
	}
	return v
}

// laterUses returns the contexts under which a function will do its work, or a goroutine goes on filling a channel.
func laterUses(v *flow.Value) (contexts []*flow.Value) {
	var work []*flow.Node
	if task := v.Task(); task != nil {
		work = lifetime.Filter(task.Nodes, lifetime.StartsWork)
	}
	for _, send := range v.Stores() {
		if v.Kind == flow.Channel && send.Task.Mode == flow.Goroutine && send.Loop != nil {
			work = append(work, lifetime.Filter(send.Task.Nodes, lifetime.Is(flow.Recv))...)
		}
	}
	for _, n := range work {
		contexts = append(contexts, lifetime.Uses(n)...)
	}
	return contexts
}
