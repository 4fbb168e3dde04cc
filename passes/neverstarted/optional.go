package neverstarted

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// optional is a task that is left out, or called off, by choice, so that what was taken may be meant to stay.
var optional = judge.Form{
	Name: "optional",
	Harm: judge.Leak,
	Find: func(f *judge.Function) {
		for _, s := range skips(f) {
			if s.isOptional() {
				s.report()
			}
		}
		for _, h := range handOffs(f) {
			if h.claim.Kind == lifetime.Entry {
				h.reportStops()
			}
		}
	},
}

// isOptional reports whether the task is skipped on an ordinary condition that may also say who owns the claim.
func (s skip) isOptional() bool {
	fork := s.fork
	switch {
	case fork.Op != flow.Assume || fork.Obj.Class == sketch.Error:
		return false
	case s.claim.Kind == lifetime.Entry:
		return true
	case !fork.Frame.Own:
		return false
	case fork.Obj.Class == sketch.Pointer && fork.Loop == nil && s.ret == nil:
		return true // the task is for a part that may be absent
	}
	hasOneOwner := s.claim.Kind >= lifetime.Lock || s.claim.Op == flow.Recv
	isNews := func(v *flow.Value) bool { return v.Kind == flow.Result && lifetime.Failure(v.Node) != nil }
	return hasOneOwner && lifetime.ReadsState(fork) && !fork.Obj.DependsOn(isNews)
}
