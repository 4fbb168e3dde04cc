package deadlines

import (
	"encoding/binary"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// A frame is a function with its parameters bound. Equal frames are one pointer.
type frame struct {
	frameKey
	args   []*value
	values map[*link.Node]*value
}

type frameKey struct {
	callee
	bound  bool // or else it stands for every caller
	argIDs string
	site   *link.Node // only where that tells two routers apart

	// A frame for some passes of a loop is a copy of the one round the loop.
	around *frame
	passes passes
}

// A callee is a function with what it has captured.
type callee struct {
	fn       *link.Func
	outer    *frame
	receiver *value
}

// passes are the rounds, from first to last, of the loop on a line. The last is negative if it is not known.
type passes struct{ line, first, last int64 }

func (w *walker) frame(key frameKey, args []*value) *frame {
	f := w.frames[key]
	if f == nil {
		f = &frame{frameKey: key, args: args}
		w.frames[key] = f
		w.spent[key.fn]++
	}
	return f
}

// general returns the frame that stands for every call of a function.
func (w *walker) general(fn *link.Func) *frame {
	return w.frame(frameKey{callee: callee{fn: fn}}, nil)
}

// bind returns the frame of a call. A function that has used up its budget of frames gets the general one, which keeps the walk linear.
func (w *walker) bind(c callee, args []*value, site *link.Node) *frame {
	var ids []byte
	for _, arg := range args {
		id := 0
		if arg != nil {
			id = arg.id
		}
		ids = binary.AppendUvarint(ids, uint64(id))
	}
	key := frameKey{callee: c, bound: true, argIDs: string(ids), site: site}
	if w.frames[key] == nil && w.spent[c.fn] >= w.budget {
		return w.general(c.fn)
	}
	return w.frame(key, args)
}

// enter binds a callee to the arguments of a call that is made in f.
func (w *walker) enter(c callee, call *link.Node, f *frame) *frame {
	args := make([]*value, len(c.fn.Params))
	for i, param := range c.fn.Params {
		if param != nil && param.Class != outline.Error {
			args[i] = w.eval(call.Arg(i), f)
		}
	}
	if call.Class != outline.Router {
		call = nil
	}
	return w.bind(c, args, call)
}

// enterWith binds a callee that code outside the program calls, with a context and perhaps something to pass a request on to.
func (w *walker) enterWith(c callee, ctx context, next *value) *frame {
	args := make([]*value, len(c.fn.Params))
	for i, param := range c.fn.Params {
		switch {
		case param == nil:
		case param.Class == outline.Context:
			args[i] = w.contextValue(ctx)
		case i == len(args)-1:
			args[i] = next
		}
	}
	return w.bind(c, args, nil)
}

func (w *walker) during(f *frame, p passes) *frame {
	key := f.frameKey
	key.around, key.passes = f, p
	if w.frames[key] == nil {
		w.frames[key] = &frame{frameKey: key, args: f.args}
	}
	return w.frames[key]
}

// home returns the frame, of f and those that it has captured, to which a node belongs.
func (w *walker) home(n *link.Node, f *frame) *frame {
	for ; f != nil; f = f.outer {
		if f.fn == n.Func {
			return f
		}
	}
	return w.general(n.Func)
}

// callees returns the program's own functions that a call in f goes to, and whether it may go elsewhere.
func (w *walker) callees(call *link.Node, f *frame) (callees []callee, elsewhere bool) {
	if call.IsForeign() && call.Name != "" {
		return nil, true
	}
	base := w.eval(call.Base, f)
	if call.Name != "" && !call.Has(outline.Invoke) {
		return []callee{{fn: call.Targets[0], receiver: base}}, false
	}
	callees, open := w.functionsOf(base, models.Member(call.Name))
	if !open {
		return callees, false
	}
	return w.withLinked(callees, call), call.Unresolved
}

// withLinked adds the callees that the link has found for a call.
func (w *walker) withLinked(callees []callee, call *link.Node) []callee {
	known := len(callees)
	if w.linked[call] == nil {
		w.linked[call] = call.Callees()
	}
	for _, fn := range w.linked[call] {
		if !slices.ContainsFunc(callees[:known], func(c callee) bool { return c.fn == fn }) {
			callees = append(callees, callee{fn: fn})
		}
	}
	return callees
}

// functionsOf returns the functions that a value may be, or its methods of a name; and whether there may be others.
func (w *walker) functionsOf(v *value, method string) (callees []callee, open bool) {
	things, open := v.all()
	for _, t := range things {
		c := callee{t.fn, t.frame, t.receiver}
		switch t.kind {
		case aConcrete:
			c.fn = w.Method(t.name, method)
		case aLiteral:
			c = callee{fn: w.Method(t.node.Name, method), receiver: w.just(t.thingKey)}
		}
		if c.fn == nil {
			open = true
		} else {
			callees = append(callees, c)
		}
	}
	return callees, open
}
