package flow

import (
	"cmp"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// ret leaves a frame. Arrivals with different results stay apart, so that the
// caller's test of a result can tell them apart.
func (b *builder) ret(a *activation, in *sketch.Instr) {
	results := b.operands(a, in.Args)
	if a.part || len(a.Func.Blocks) == 1 && len(a.defers) == 0 && a.Frame != b.task.Entry.Frame {
		a.leave(b.at, results)
		return
	}
	arrivals := [][]*Node{b.at}
	if len(b.at) <= 8 && slices.ContainsFunc(results, func(v *Value) bool { v, _ = atom(v); return v.Kind == Choice }) {
		arrivals = slices.Collect(slices.Chunk(b.at, 1))
	}
	for _, at := range arrivals {
		b.at = at
		values := make([]*Value, len(results))
		for i, v := range results {
			values[i] = narrow(v, at)
			b.use(values[i])
		}
		n := b.emit(Return, cmp.Or(in.Pos, a.Func.End), nil)
		n.Args = values
		if len(values) > 0 {
			a.presumeFailure(values[len(values)-1])
		}
		if a.sharesDefers {
			n.doubt(Crowded, "the function has too many deferred calls for each return to be followed by itself")
		}
		a.leave(b.at, values)
	}
	a.sharesDefers = false
}

func (a *activation) leave(at []*Node, results []*Value) {
	a.exits, a.results = append(a.exits, at), append(a.results, results)
	if a.sharesDefers {
		a.late = append(a.late, lateReturn{at, len(a.defers)})
	} else {
		a.ends = append(a.ends, at...)
	}
}

// presumeFailure takes an error that an unseen call builds on a failure path to be one.
func (a *activation) presumeFailure(err *Value) {
	if err.Kind != Result || err.Class != sketch.Error || len(err.Node.Results) != 1 || len(err.tests) > 0 || err.Node.ID < a.born {
		return
	}
	for d := range err.Node.Dominators() {
		if d.ID < a.born {
			return
		}
		if d.Op == Assume || d.Wait != nil {
			failed := d.Op == Assume && d.Holds && d.Obj.Class == sketch.Error
			err.nonzero = err.nonzero || failed || d.givesUp()
			if d.Op != Assume || d.Obj.Class == sketch.Error {
				return
			}
		}
	}
}
