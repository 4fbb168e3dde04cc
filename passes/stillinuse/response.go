package stillinuse

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// response is a handler that answers or returns while the work still holds its ResponseWriter.
var response = judge.Form{
	Name: "response",
	Harm: judge.Race,
	Find: func(f *judge.Function) {
		isResponse := func(v *flow.Value) bool {
			return v.Class == sketch.Response && v.Kind == flow.Param && v.Type() == "" || lifetime.IsRouter(v)
		}
		taken := func(p *flow.Path) []*flow.Value { return operands(p, isResponse) }
		for _, c := range conflicts(f, taken, passes) {
			c.suspect(f, "the handler answers or returns while the work still holds its ResponseWriter").
				Advise("send the result to the handler, and write the response only there")
		}
	},
}
