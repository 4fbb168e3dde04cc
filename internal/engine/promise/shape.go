package promise

import (
	"go/types"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/lower"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// A shape is a signature as the engine sees it. Each method says why it cannot keep one kind of promise, or gives "".
type shape struct{ params, results []sketch.Class }

func shapeOf(sig *types.Signature) (s shape) {
	names := lower.NewNames()
	for param := range sig.Params().Variables() {
		s.params = append(s.params, names.ClassOf(param.Type()))
	}
	for result := range sig.Results().Variables() {
		s.results = append(s.results, names.ClassOf(result.Type()))
	}
	return s
}

func (s shape) takes(classes ...sketch.Class) bool {
	return slices.ContainsFunc(s.params, func(param sketch.Class) bool { return slices.Contains(classes, param) })
}

func (s shape) notBlind() string {
	return when(s.takes(sketch.Context), "it takes a context, and such a call needs no model")
}

func (s shape) startsNothing() string {
	return when(!s.takes(sketch.Function), "it has no parameter that is one function")
}

func (s shape) registersNothing() string {
	return when(!s.takes(sketch.Function, sketch.Interface, sketch.Slice, sketch.Map), "it takes no function and no interface")
}

func (s shape) detachesNothing() string {
	fits := s.takes(sketch.Context) && slices.Equal(s.results, []sketch.Class{sketch.Context})
	return when(!fits, "it must take a context, and give a context and nothing else")
}

func when(holds bool, text string) string {
	if holds {
		return text
	}
	return ""
}
