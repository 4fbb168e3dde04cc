package flow

import (
	"go/token"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// A Kind says where a value comes from.
type Kind uint8

// The kinds. Args holds what each is made of.
const (
	Unknown Kind = iota // Args: what it was computed from
	Param               // of a task's function; Int: index
	Const               // Int
	Zero
	Choice   // one of Args, by the path taken
	Result   // of the call Node; Int: index
	Received // by Node
	Tuple

	Global    // the address of the variable Name
	Object    // the address of a new variable; Int: its class; Name: its type
	FieldAddr // Name; Args: address
	ElemAddr  // Args: collection, index
	Content   // what is at the address Args[0], if the graph does not tell
	Snapshot  // a copy of the struct at the address Args[0]
	Field     // Name; Args: struct

	Channel // Args: capacity
	Group   // a map or slice; Args: what it was made from
	Func    // Name or a literal; Args: receiver or captured variables
	Failure // an error that is not nil; Args: what it wraps; Name: its type

	Not
	Compare // Int: token.EQL, token.LSS or is
	Arith   // Int: the token
	Len     // Int: 1 for cap
	More    // whether a range has another element
	Found   // the second result of a lookup, assertion or receive; Int: asserted, or 0

	Background // a context that cannot end; Args: the one it was detached from
	Derived    // a context made by Node; Args: parent
	Related    // a context that an unseen call made of Args[0]
	CancelFunc // Args: context
	Done       // Args: context
	ContextErr // seen by Node; Args: context; Int: 1 for Cause
	Timer      // started by Node
	Ticks      // Args: timer; Int: 1 for a ticker
	Stopper    // of the callback that Node registers
)

// is stands for errors.Is in a Compare.
const is = int64(token.TILDE)

// asserted marks the Found of a type assertion.
const asserted = 1

// A Value is something that events act on. Two mentions of the same thing are
// the same Value wherever the graph can tell.
type Value struct {
	Kind  Kind
	Class sketch.Class
	Name  string
	Int   int64
	Args  []*Value
	Node  *Node
	Frame *Frame // that made it
	Pos   token.Pos

	body    *sketch.Func
	site    *sketch.Instr // of an Object
	dynamic string        // its type, where an interface hides that
	at      []*Node       // where a Snapshot was taken
	task    *Task         // that a Func became

	first   *Value   // of a getter's result: what it gave when it was first asked
	selects *Node    // of a Choice: the Wait whose arms it numbers
	peers   []*Value // of a test: earlier ones of the same value

	born    int      // the number of nodes when it was made
	twins   []*Value // of a Compare of a Choice: the same test, made earlier of what that may be
	lastUse int      // the last node that can ask what it is
	mutable bool     // it stands for memory that can change
	nonzero bool     //
	raised  bool     // its lastUse is still to be passed on
	crowded bool     // a Closure of it was cut short
	called  bool     // of a Func
	looping bool     // a Choice at a loop's head
	counts  bool     // such a Choice that is stepped in each pass
	defs    []*Node  // of a Choice: where it takes each of Args
	tests   []*Node  // that tell something about it

	rejectsNil bool // of a Result: it is true only if the call's error argument is not nil

	// Answers about the finished graph.
	alts, held, ancestors []*Value
	homes                 []string

	cell
}

// identity is what makes two computed values the same.
type identity struct {
	kind Kind
	name string
	n    int64
	x, y *Value
}

func (b *builder) value(kind Kind, class sketch.Class, args ...*Value) *Value {
	if len(b.valueSlab) == 0 {
		b.valueSlab = make([]Value, min(8+len(b.Nodes)/2, 64))
	}
	v := &b.valueSlab[0]
	b.valueSlab = b.valueSlab[1:]
	v.Kind, v.Class, v.Args, v.Frame, v.born = kind, class, args, b.frame, len(b.Nodes)
	return v
}

func (b *builder) intern(id identity, class sketch.Class) *Value {
	v := b.interned[id]
	if v == nil {
		v = b.value(id.kind, class)
		v.Name, v.Int, v.born, v.mutable = id.name, id.n, 0, id.kind == Content
		for _, arg := range [...]*Value{id.x, id.y} {
			if arg != nil {
				v.Args, v.born, v.mutable = append(v.Args, arg), max(v.born, arg.born), v.mutable || arg.mutable
			}
		}
		v.mutable = v.mutable && v.Sentinel() == ""
		b.interned[id] = v
		if id.kind == FieldAddr || id.kind == ElemAddr {
			id.x.parts = append(id.x.parts, v)
		}
	}
	return v
}

func (b *builder) constant(n int64, class sketch.Class) *Value {
	if n == 0 {
		return b.zero
	}
	return b.intern(identity{kind: Const, n: n}, class)
}

// choose returns the value that is values[i] after the nodes from[i].
func (b *builder) choose(class sketch.Class, from [][]*Node, values []*Value) *Value {
	same := true
	for _, v := range values {
		same = same && v == values[0]
	}
	if same {
		return values[0]
	}
	c := b.value(Choice, class)
	for i, nodes := range from {
		for _, n := range nodes {
			b.set(c, n, values[i])
		}
	}
	return c
}

// set makes the Choice c take the value v as control leaves n.
func (b *builder) set(c *Value, n *Node, v *Value) {
	c.defs, c.Args = append(c.defs, n), append(c.Args, v)
	n.sets = append(n.sets, choice{c, v})
	b.useUntil(v, n.ID+1)
}

// Solid returns the only value other than nil that v can have, or else v.
func (v *Value) Solid() *Value {
	if v.Kind != Choice || v.looping {
		return v
	}
	var only *Value
	for _, alt := range v.Args {
		if alt.Kind == Zero || alt == only {
			continue
		}
		if only != nil {
			return v
		}
		only = alt
	}
	if only == nil {
		return v
	}
	return only.Solid()
}

// Constant returns the value of a number that is known.
func (v *Value) Constant() (n int64, ok bool) { return v.Int, v.Kind == Const || v.Kind == Zero }

// Sentinel returns the name of the package variable that an error is, or "".
func (v *Value) Sentinel() string {
	if v.Kind == Content && v.Class == sketch.Error && v.Args[0].Kind == Global {
		return v.Args[0].Name
	}
	return ""
}

// Counts reports whether v is a loop's counter, or one step from it.
func (v *Value) Counts() bool {
	if v.Kind == Arith {
		return v.Args[0].counts || v.Args[1].counts
	}
	return v.counts
}

// Before reports whether v was made before n.
func (v *Value) Before(n *Node) bool { return v.born <= n.ID }

// ChosenBy reports whether v is a Choice that a path through n gives a value of its own.
func (v *Value) ChosenBy(n *Node) bool { return slices.ContainsFunc(v.defs, n.Dominates) }

// ChosenWith reports whether v and w are Choices that get their values at the same places.
func (v *Value) ChosenWith(w *Value) bool {
	return v.Kind == Choice && w.Kind == Choice && slices.Equal(v.defs, w.defs)
}

// RunsIn reports whether v is the function that f is a call of.
func (v *Value) RunsIn(f *Frame) bool {
	return v.body == f.Func || v.body == nil && v.Name == f.Func.Name
}

// Chooses reports whether a path through n gives a value of its own to a variable that pick picks.
func (n *Node) Chooses(pick func(*Value) bool) bool {
	return slices.ContainsFunc(n.sets, func(c choice) bool { return pick(c.of) })
}
