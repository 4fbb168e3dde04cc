package judge

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// ServesOneCall answers: is the context that a function gets by this parameter meant for the call alone, and not for what the call sets up?
func (f *Function) ServesOneCall(param *flow.Value) Answer {
	fn := param.Frame.Func
	isData := func(result sketch.Class) bool { return result != sketch.Error && result != sketch.Chan }
	switch {
	case slices.ContainsFunc(lifetime.Origins(f.Graph, param), lifetime.IsRequest):
		return yes("The context is a request's.")
	case slices.ContainsFunc(fn.Results, isData):
		return yes("The function answers its caller, who may then end the context.")
	case models.SetsUp(fn.Name):
		return no("The function starts something or sets it up, and its caller means the context to govern that.")
	}
	return unknown("The function gives no result, so its caller may mean the context to govern what it keeps.")
}
