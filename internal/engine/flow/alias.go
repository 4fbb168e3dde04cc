package flow

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// maxRelatives bounds how far a question about a value is followed. Past it, the events on the value have a Crowded doubt.
const maxRelatives = 400

const fewRelatives = 32

// Closure returns v and all that next leads to from it.
func Closure(v *Value, next func(v *Value, add func(*Value))) []*Value {
	all := []*Value{v}
	var later map[*Value]bool // past the first few, which are quicker to scan
	add := func(w *Value) {
		switch {
		case w == nil, len(all) == maxRelatives && v.crowded:
		case later[w], slices.Contains(all[:min(len(all), fewRelatives)], w):
		case len(all) == maxRelatives:
			v.crowded = true
		case len(all) < fewRelatives:
			all = append(all, w)
		case later == nil:
			all, later = append(all, w), map[*Value]bool{w: true}
		default:
			all, later[w] = append(all, w), true
		}
	}
	for i := 0; i < len(all) && (len(all) < maxRelatives || !v.crowded); i++ {
		next(all[i], add)
	}
	return all
}

// Ancestors is the Closure of v under parents. It is worked out once, so every caller must pass the same function.
func (v *Value) Ancestors(parents func(*Value) []*Value) []*Value {
	if v.ancestors == nil {
		v.ancestors = Closure(v, func(w *Value, add func(*Value)) {
			for _, parent := range parents(w) {
				add(parent)
			}
		})
	}
	return slices.Clone(v.ancestors)
}

// Alts returns all that v may be, on any path.
func (v *Value) Alts() []*Value {
	if v.alts == nil {
		v.alts = slices.DeleteFunc(Closure(v, alternatives), func(w *Value) bool { return w.Kind == Choice })
	}
	return v.alts
}

func alternatives(v *Value, add func(*Value)) {
	switch v.Kind {
	case Choice:
		for _, alt := range v.Args {
			add(alt)
		}
	case Content:
		addr := v.Args[0]
		if addStored(addr, add); addr.Kind == ElemAddr {
			addMembers(addr.Args[0], add)
		}
	case Received:
		addStored(v.Node.Obj, add)
	}
}

func addStored(container *Value, add func(*Value)) {
	for _, store := range container.stores {
		if store.Op != Count && store.Op != Defer {
			add(store.Val)
		}
	}
}

func addMembers(collection *Value, add func(*Value)) {
	for _, c := range Closure(collection, func(v *Value, add func(*Value)) {
		switch v.Kind {
		case Choice, Group:
			for _, arg := range v.Args {
				add(arg)
			}
		case Content:
			addStored(v.Args[0], add)
		}
	}) {
		if c != collection && c.Class != collection.Class && c.Kind != Zero && c.Kind != Object {
			add(c)
			continue
		}
		addStored(c, add)
		for _, part := range c.parts {
			addStored(part, add)
		}
	}
}

// MayBe reports whether v and w can be the same thing.
func (v *Value) MayBe(w *Value) bool { return v.mayBe(w, 4) }

func (v *Value) mayBe(w *Value, depth int) bool {
	if v == w {
		return v.Kind != Zero
	}
	if v == nil || w == nil || depth == 0 || v.Kind != w.Kind && !v.isOpen() && !w.isOpen() {
		return false
	}
	others := w.Alts()
	for _, x := range v.Alts() {
		for _, y := range others {
			if x == y && x.Kind != Zero || x.Kind == y.Kind && x.Name == y.Name && x.isPath() && x.Args[0].mayBe(y.Args[0], depth-1) {
				return true
			}
		}
	}
	return false
}

// isOpen reports whether v can stand for other values.
func (v *Value) isOpen() bool { return v.Kind == Choice || v.Kind == Content || v.Kind == Received }

func (v *Value) isPath() bool {
	switch v.Kind {
	case FieldAddr, ElemAddr, Content, Field, Done, Ticks:
		return true
	}
	return false
}

// Holds reports whether w can be reached from v by what was stored in it,
// captured by it or built into it.
func (v *Value) Holds(w *Value) bool {
	if v == nil || v.Class.Scalar() || v.Kind == Zero {
		return false
	}
	return v == w || slices.Contains(v.Held(), w)
}

// Held returns v and all that it holds.
func (v *Value) Held() []*Value {
	if v.held == nil {
		v.held = v.contents(true)
	}
	return v.held
}

// Exposes is like Holds, but leaves out what only the literals in sight capture.
func (v *Value) Exposes(w *Value) bool {
	return v.Holds(w) && (v == w || slices.Contains(v.contents(false), w))
}

func (v *Value) contents(captures bool) []*Value {
	return Closure(v, func(v *Value, add func(*Value)) {
		keep := func(w *Value) {
			if w != nil && !w.Class.Scalar() && w.Kind != Zero {
				add(w)
			}
		}
		parts := v.Args
		switch v.Kind {
		case Object, FieldAddr, Global, Param:
			parts = nil
			addContents(v, keep)
		case Snapshot:
			parts = nil
			addContents(v.Args[0], keep)
			addEnclosing(v.Args[0], keep)
		case Content, Received:
			parts = nil
			alternatives(v, keep)
			addContents(v, keep)
		case Group, Channel:
			addContents(v, keep)
		case Result:
			if addContents(v, keep); v.Node.Model.Has(models.Carries|models.Bound) && v.Class != sketch.Error {
				parts = v.Node.Args
			}
		case Func:
			if !captures && v.task != nil && v.task.Seen() {
				parts = nil
			}
		case Choice, Failure, Unknown, Tuple, Done:
		default:
			parts = nil
		}
		for _, part := range parts {
			keep(part)
		}
	})
}

func addContents(addr *Value, add func(*Value)) {
	addStored(addr, add)
	for _, part := range addr.parts {
		addContents(part, add)
	}
}

func addEnclosing(addr *Value, add func(*Value)) {
	for addr.Kind == FieldAddr {
		addr = addr.Args[0]
		addStored(addr, add)
	}
}

// Carries reports whether the event passes on something that holds v.
func (n *Node) Carries(v *Value) bool {
	holds := func(w *Value) bool { return w.Holds(v) }
	return n.Op == Call && holds(n.Obj) || holds(n.Val) || slices.ContainsFunc(n.Args, holds)
}

// Owners returns v and the values of which it is a field or element, innermost first.
func (v *Value) Owners() []*Value {
	owners := []*Value{v}
	for v.isPath() || v.Kind == Snapshot {
		v = v.Args[0]
		owners = append(owners, v)
	}
	return owners
}

// Local reports whether v is, or is part of, something that the graph made.
func (v *Value) Local() bool {
	switch v.Root().Kind {
	case Object, Channel, Group, Timer, Derived:
		return true
	}
	return false
}

// Matches reports whether v may be w, or shares a home with it. They may be of different graphs.
func (v *Value) Matches(w *Value) bool {
	return v != nil && w != nil && !atOtherIndex(v, w) && (v.MayBe(w) || slices.ContainsFunc(v.Homes(), w.LivesAt))
}

// atOtherIndex reports whether v and w are elements with different constant indices.
func atOtherIndex(v, w *Value) bool {
	if v.Kind != Content || w.Kind != Content || v.Args[0].Kind != ElemAddr || w.Args[0].Kind != ElemAddr {
		return false
	}
	i, constI := v.Args[0].Args[1].Constant()
	j, constJ := w.Args[0].Args[1].Constant()
	return constI && constJ && i != j
}

// Keepers returns the events that store v, send it or put it in a collection.
func (v *Value) Keepers() []*Node { return v.keepers }

// Stores returns the events that assign to the address v, send on it or put something in it.
func (v *Value) Stores() []*Node { return v.stores }

// Parts returns the addresses of the fields and elements of v that the graph mentions.
func (v *Value) Parts() []*Value { return v.parts }

// Type returns the name of v's type, if it was allocated or put in an interface in sight.
func (v *Value) Type() string { return v.dynamic }

// Task returns the task that a function became by escaping, or nil.
func (v *Value) Task() *Task { return v.task }

// Graph returns the graph that n is part of.
func (n *Node) Graph() *Graph { return n.Task.graph }

// DependsOn reports whether pick picks v or anything that it was computed from.
func (v *Value) DependsOn(pick func(*Value) bool) bool {
	return slices.ContainsFunc(Closure(v, func(v *Value, add func(*Value)) {
		for _, arg := range v.Args {
			add(arg)
		}
		if v.Kind == Result {
			for _, arg := range v.Node.Args {
				add(arg)
			}
		}
		if v.Kind == Content || v.Kind == Snapshot {
			addStored(v.Args[0], add)
		}
	}), pick)
}

// Operands returns the event's arguments, and then its Val, which may be nil.
func (n *Node) Operands() []*Value { return append(slices.Clip(n.Args), n.Val) }
