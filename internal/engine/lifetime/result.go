package lifetime

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// Failed reports whether a path returns an error that is not nil.
func Failed(ret *flow.Path) bool {
	last := len(ret.Args) - 1
	return last >= 0 && ret.Args[last].Class == sketch.Error && ret.Truth(ret.Args[last]) == flow.Yes
}

// ReturnsError reports whether the last result of a frame's function is an error.
func ReturnsError(f *flow.Frame) bool {
	results := f.Func.Results
	return len(results) > 0 && results[len(results)-1] == sketch.Error
}

// RefusesRequest reports whether n answers an HTTP request with an error.
func RefusesRequest(n *flow.Node) bool { return n.Name == "net/http.Error" }

// RecordsEnd reports whether n only writes down or passes on the error of a context.
func RecordsEnd(n *flow.Node) bool {
	isEnd := func(v *flow.Value) bool { return v.Kind == flow.ContextErr }
	holdsEnd := func(v *flow.Value) bool { return v != nil && v.DependsOn(isEnd) }
	return slices.ContainsFunc(n.Operands(), holdsEnd)
}

// LeavesFailing reports whether a path has left its task's function with an error that is not nil.
func LeavesFailing(p *flow.Path) bool {
	ret := p.Departure()
	return ret != nil && Failed(ret)
}
