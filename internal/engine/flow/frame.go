package flow

import (
	"go/token"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// A Frame is one call of a function that was looked into.
type Frame struct {
	Func    *sketch.Func
	Caller  *Frame // or the frame that started the task
	Call    token.Pos
	Flags   sketch.Flags // of the call
	Args    []*Value
	Results []*Value
	Own     bool // it is the graph's function, a literal in it, a method that stands for one, or a part

	part     bool // a helper that stands for statements of its only caller
	captures []*Value
	depth    int

	forwards   bool // its function only passes the call on
	entered    *Frame
	remoteness int
	events     int // that an entered frame and its callees have charged to its budget

	first, end int // the IDs of the nodes that were built while it ran
	returns    [][]*Node
}

// Entered returns the frame by which control left the graph's own code for f, or nil if it has not.
func (f *Frame) Entered() *Frame { return f.entered }

// Remoteness returns how many calls lie between the graph's own code and f.
// Functions on the way that only pass the call on do not count.
func (f *Frame) Remoteness() int { return f.remoteness }

// depthOfCalls returns the Remoteness of the calls that f makes, less one. The frame may be nil.
func (f *Frame) depthOfCalls() int {
	switch {
	case f == nil:
		return 0
	case f.forwards:
		return f.remoteness - 1
	}
	return f.remoteness
}

// During returns the events of a task that happen while f runs: all of them if f has started the task.
func (f *Frame) During(t *Task) []*Node {
	if first := t.Entry.ID; first <= f.first && f.end <= first+len(t.Nodes) {
		return t.Nodes[f.first-first : f.end-first]
	}
	return t.Nodes
}

func (f *Frame) runsNamed(name string) bool {
	for f != nil && f.Func.Name != name {
		f = f.Caller
	}
	return f != nil
}

// Gives reports whether the frame can return something that holds v.
func (f *Frame) Gives(v *Value) bool {
	return slices.ContainsFunc(f.Results, func(result *Value) bool { return result.Holds(v) })
}

// Owner returns the innermost frame of the graph's own code that f is or was called from.
// It skips parts, which stand for statements of their callers.
func (f *Frame) Owner() *Frame {
	for !f.Own || f.part {
		f = f.Caller
	}
	return f
}

// Inside reports whether f is outer or was called or started from it.
func (f *Frame) Inside(outer *Frame) bool {
	for f != nil && f.depth > outer.depth {
		f = f.Caller
	}
	return f == outer
}

// Runs reports whether f is a call of fn, or was called or started from one.
func (f *Frame) Runs(fn *sketch.Func) bool {
	for f != nil && f.Func != fn {
		f = f.Caller
	}
	return f != nil
}

// Own reports whether it takes the graph's own function to bring the events
// together. If not, they are a matter for one of its callees.
func Own(nodes ...*Node) bool {
	common := nodes[0].Frame
	for _, n := range nodes {
		for !n.Frame.Inside(common) {
			common = common.Caller
		}
	}
	for _, n := range nodes {
		for f := n.Frame; f != common.Caller; f = f.Caller {
			if f.Own {
				return true
			}
		}
	}
	return false
}

// Returns reports whether one of the function's results is of a class.
func (f *Frame) Returns(class sketch.Class) bool { return slices.Contains(f.Func.Results, class) }
