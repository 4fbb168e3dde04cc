package flow

import (
	"go/token"
	"slices"
	"sort"

	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// A cell is the part of a Value that serves as an address or a container.
type cell struct {
	parts   []*Value // the addresses of its fields and elements
	content *Value   // what it holds where the graph does not tell
	stores  []*Node  // to it; for a channel or collection, what put something in
	keepers []*Node  // that put it somewhere
	crossed []*Loop  // whose passes were guessed not to assign it
	merges  map[merge]*Value

	// The IDs of the latest nodes at which it, or a part of it, was given to unseen code, and was assigned.
	touched, assigned int

	exposed  bool // code that runs unseen or concurrently can reach it
	shared   bool // a task that was started can
	gone     bool // unseen code can
	volatile bool // such code assigns it
	trusted  bool // a constant was read from it
}

// A merge is a place where what a cell holds depends on the path.
type merge struct {
	at   *Node
	blur int
}

// hints are what earlier attempts at a graph learnt too late.
type hints struct {
	varying map[variation]bool
	exposed map[*sketch.Instr]bool
	wrong   bool
}

// A variation is a variable or field that a loop assigns.
type variation struct {
	loop any
	name string
	site *sketch.Instr
}

func (addr *Value) variation(l *Loop) variation {
	if addr.Kind == Object {
		return variation{loop: l.key, site: addr.site}
	}
	return variation{loop: l.key, name: addr.Name}
}

// Root returns the address of the whole variable that addr is part of.
func (addr *Value) Root() *Value {
	for addr.Kind == FieldAddr {
		addr = addr.Args[0]
	}
	return addr
}

func (b *builder) fieldAddr(base *Value, name string) *Value {
	if base = base.Solid(); base.Kind == Choice {
		b.expose(base, nil)
	}
	return b.intern(identity{kind: FieldAddr, name: name, x: base}, sketch.Pointer)
}

func (b *builder) content(addr *Value, class sketch.Class) *Value {
	addr.content = b.intern(identity{kind: Content, x: addr}, class)
	return addr.content
}

func (b *builder) store(pos token.Pos, addr, v *Value) *Node {
	n := b.emit(Store, pos, addr)
	n.Val, v.keepers = v, append(v.keepers, n)
	b.assign(n)
	if v.Kind == Choice && v.Class == sketch.Error {
		b.use(v)
	}
	if root := addr.Root(); root.Kind != Object || root.exposed {
		b.expose(v, n)
	}
	return n
}

// assign makes n an assignment to its Obj.
func (b *builder) assign(n *Node) {
	n.Obj.stores = append(n.Obj.stores, n)
	n.Obj.assigned, n.Obj.Root().assigned = n.ID, n.ID
	b.refute(n.Obj)
}

func (b *builder) refute(addr *Value) {
	for _, l := range addr.crossed {
		if l.open {
			b.varying[addr.variation(l)], b.wrong = true, true
		}
	}
	for _, part := range addr.parts {
		b.refute(part)
	}
}

func (b *builder) load(pos token.Pos, addr *Value, class sketch.Class) *Value {
	addr = addr.Solid()
	if addr.Kind == FieldAddr && (addr.Name == "time.Timer.C" || addr.Name == "time.Ticker.C") {
		return b.ticks(addr.Args[0], addr.Name == "time.Ticker.C")
	}
	if root := addr.Root(); root.Kind == Object && (addr.volatile || root.volatile || root.shared) {
		b.emit(Read, pos, addr)
	}
	return b.loadAt(b.at, addr, class)
}

// loadAt returns what addr holds after the nodes.
func (b *builder) loadAt(at []*Node, addr *Value, class sketch.Class) *Value {
	if class == sketch.Struct {
		s := b.value(Snapshot, class, addr)
		s.at = at
		return s
	}
	if addr.Kind == ElemAddr || addr.volatile || addr.Root().volatile {
		return b.content(addr, class)
	}
	return reading{b, addr, class}.merged(at)
}

// field returns one field of a struct.
func (b *builder) field(of *Value, name string, class sketch.Class) *Value {
	switch of = of.Solid(); of.Kind {
	case Zero:
		return of
	case Snapshot:
		return b.loadAt(of.at, b.fieldAddr(of.Args[0], name), class)
	}
	return b.intern(identity{kind: Field, name: name, x: of}, class)
}

// A reading looks back through the graph for what an address holds.
type reading struct {
	*builder
	addr  *Value
	class sketch.Class
}

func (r reading) merged(at []*Node) *Value {
	if len(at) == 1 {
		return r.after(at[0])
	}
	from, values := make([][]*Node, len(at)), make([]*Value, len(at))
	for i, n := range at {
		from[i], values[i] = n.self[:], r.after(n)
	}
	c := r.choose(r.class, from, values)
	if c != values[0] {
		c.born = 1 + slices.MaxFunc(at, ByOrder).ID
	}
	return c
}

// lastStore returns the latest assignment to the address, or to a struct round it, up to a node.
func (r reading) lastStore(id int) (last *Node) {
	for addr := r.addr; ; addr = addr.Args[0] {
		i := sort.Search(len(addr.stores), func(i int) bool { return addr.stores[i].ID > id })
		if i > 0 && (last == nil || addr.stores[i-1].ID > last.ID) {
			last = addr.stores[i-1]
		}
		if addr.Kind != FieldAddr {
			return last
		}
	}
}

func (r reading) after(n *Node) *Value {
	root := r.addr.Root()
	for {
		r.spend(1)
		last := r.lastStore(n.ID)
		if last != nil && last.ID >= n.head.ID {
			if n = n.above(last.ID); n == last {
				return r.stored(last)
			}
		} else if n = n.head; n.ID < root.born {
			return r.initial()
		}
		switch {
		case n.Op == Head:
			return r.atHead(n.Loop)
		case n.Op == Entry:
			return r.atEntry(n.Task)
		case len(n.Prev) > 1:
			return r.remember(n, func() *Value { return r.merged(n.Prev) })
		}
		n = n.Prev[0]
	}
}

func (r reading) key(n *Node) merge {
	if r.private() {
		return merge{at: n}
	}
	return merge{n, r.lastBlur}
}

func (r reading) remember(n *Node, find func() *Value) *Value {
	v := r.addr.merges[r.key(n)]
	if v == nil {
		v = find()
		r.note(n, v)
	}
	return v
}

func (r reading) note(n *Node, v *Value) {
	if r.addr.merges == nil {
		r.addr.merges = map[merge]*Value{}
	}
	r.addr.merges[r.key(n)] = v
}

// private reports whether only the code in sight assigns the address.
func (r reading) private() bool {
	root := r.addr.Root()
	return root.Kind == Object && !root.exposed
}

func (r reading) initial() *Value {
	if root := r.addr.Root(); root.Kind == Object {
		return r.trust(r.zero, root.born)
	}
	return r.content(r.addr, r.class)
}

// trust returns v, stored at the given node, unless it is a constant or a default context that unseen code has had time to change.
func (r reading) trust(v *Value, since int) *Value {
	if _, constant := v.Constant(); !constant && v.Kind != Background {
		return v
	}
	if !r.private() && since <= r.lastBlur {
		return r.content(r.addr, r.class)
	}
	r.addr.Root().trusted = true
	return v
}

func (r reading) stored(n *Node) *Value {
	if n.Op == Defer {
		return r.constant(1, sketch.Bool)
	}
	if n.Op == Count || n.Op == Call {
		return r.content(r.addr, r.class)
	}
	return r.trust(r.project(n.Val, n.Obj, r.addr, r.class), n.ID)
}

// project returns the part at addr of the value v that was stored at whole.
func (r reading) project(v, whole, addr *Value, class sketch.Class) *Value {
	if addr == whole {
		return v
	}
	return r.field(r.project(v, whole, addr.Args[0], sketch.Struct), addr.Name, class)
}

func (r reading) atHead(l *Loop) *Value {
	for _, c := range l.cells {
		if c.of == r.addr {
			return c.is
		}
	}
	first := r.after(l.Head.Prev[0])
	varies := r.varying[r.addr.variation(l)]
	if !l.open {
		last := r.lastStore(l.End - 1)
		varies = last != nil && last.ID > l.Head.ID
	}
	if !varies {
		tracked := r.class == sketch.Context || r.class == sketch.Chan || r.class.Callable()
		if l.open && (first.Kind != Content || tracked) && !slices.Contains(r.addr.crossed, l) {
			r.addr.crossed = append(r.addr.crossed, l)
		}
		return first
	}
	c := choice{r.addr, r.carried(l, r.class, first)}
	if l.cells = append(l.cells, c); !l.open {
		r.carryRound(l, c)
	}
	return c.is
}

// carryRound gives the Choice for a cell its values at the end of each pass.
func (b *builder) carryRound(l *Loop, c choice) {
	for _, again := range l.Agains {
		b.set(c.is, again, reading{b, c.of, c.is.Class}.after(again))
	}
}

// atEntry returns what a task finds at the address, if that is settled when it starts.
func (r reading) atEntry(t *Task) *Value {
	if t.Origin == nil {
		return r.initial()
	}
	since := t.Origin.ID
	for l := t.Origin.Loop; l != nil && !l.Renews(r.addr); l = l.Outer {
		since = l.Head.ID
	}
	if last := r.lastStore(t.Entry.ID); last != nil && last.ID > since {
		return r.content(r.addr, r.class)
	}
	return r.after(t.Origin)
}
