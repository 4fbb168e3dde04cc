// Package flow is the engine. It unfolds a function, with the sketches of what
// it calls and the tasks that it starts, into one graph of events, and answers
// questions about the paths through that graph.
package flow

import (
	"go/token"

	"github.com/cancellint/cancellint/internal/engine/catalog"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// A Graph holds the events of one function. Every edge but the one that repeats
// a loop leads to a later node.
type Graph struct {
	Package *Package
	Func    *sketch.Func
	Nodes   []*Node
	Tasks   []*Task // the function itself first
	Loops   []*Loop
	InTest  bool

	parts   []*catalog.Func // the helpers that count as its own code
	byOp    [numOps][]*Node
	answers map[any]any
	work    int
	maxWork int
	mark    int     // of the latest walk
	reached []*Node // by it
}

// Remember returns the answer to a question about g, and works it out only the first time.
func Remember[Answer any](g *Graph, question any, find func() Answer) Answer {
	answer, known := g.answers[question].(Answer)
	if !known {
		answer = find()
		g.answers[question] = answer
	}
	return answer
}

// All returns the nodes with one operation, in order.
func (g *Graph) All(op Op) []*Node { return g.byOp[op] }

// IsExported reports whether the graph's function or method has an exported name.
func (g *Graph) IsExported() bool { return token.IsExported(models.Member(g.Func.Name)) }

// An Op is a kind of event.
type Op uint8

// The events. Obj is what they act on.
const (
	Entry  Op = iota
	Return    // of any function; Args: results
	Exit      // the end of a task
	Assume    // Obj is other than zero if Holds, and zero if not
	Enter     // a loop
	Head      // of each pass
	Again     // the end of a pass

	Call   // that is not looked into; Name, or Obj if dynamic; Args
	Defer  // Val is the function, or Name; Args
	Store  // Val to the address Obj
	Read   // of an address that another task can write
	Count  // adds Delta to the integer at Obj
	Put    // Val in a map or slice; Args: key
	Delete // Args: key
	Test   // of the error Obj against Val, one that stands for an expiry; Name, if by a call

	Derive     // the context Obj; Val: its time limit
	Cancel     // a call of the function Obj
	StartTimer // also by Reset; Val: the duration
	StopTimer  // or a context's callback
	Close
	Spawn // Obj: the group, timer or context; Val: the function
	Share // the nodes up to Until run once for many callers
	Add   // to a WaitGroup
	Subtract
	Lock
	Unlock
	Release

	// A Wait is followed by its Arms, one for each way in which it can end.
	// Lock, Put and Spawn are arms too when they can be refused.
	Wait
	Recv // Val is what was received
	Send
	Default // nothing was ready, or the request was refused
	Join
	Acquire
	Pace
	Sleep // Val: the duration
	Wake  // of a sync.Cond

	numOps
)

// A Node is one event.
type Node struct {
	Op    Op
	ID    int
	Name  string // of the callee
	Model models.Model
	Flags sketch.Flags

	Obj, Val *Value
	Args     []*Value
	Results  []*Value
	Holds    bool
	Delta    int
	Until    int

	Frame    *Frame
	Task     *Task
	Loop     *Loop // the innermost
	Deferred *Node // the defer statement that it runs for
	Wait     *Node // of an arm
	Arms     []*Node
	Started  *Task // by a Spawn

	Next, Prev []*Node

	pos      token.Pos
	traits   sketch.Traits // of the callee
	doubts   []Doubt
	tested   bool     // for a poll of Err: something branches on it
	sets     []choice // that take effect as control leaves
	idom     *Node
	jump     *Node // a higher dominator, for climbing in logarithmic time
	head     *Node // the nearest Head or Entry among its dominators
	informer *Node // the nearest dominator from which a path can learn something
	depth    int
	mark     int // of the latest walk to reach it
	self     [1]*Node

	firstUnder, nextBeside *Node // in its task's tree of dominators
}

// A choice gives a Choice one of its values.
type choice struct{ of, is *Value }

// Pos returns the position of the event, or of the call that leads to it if
// it lies in another package.
func (n *Node) Pos() token.Pos {
	pos := n.pos
	for f := n.Frame; !pos.IsValid() && f != nil; f = f.Caller {
		if pos = f.Call; f.Func.Pos.IsValid() && (n.Op == Entry || n.Op == Exit || f.Caller == nil || f.Own && !f.Caller.Own) {
			pos = f.Func.Pos
		}
	}
	return pos
}

// Local reports whether the event has a position of its own in this package.
func (n *Node) Local() bool { return n.pos.IsValid() }

// Site returns the position in the graph's own function that leads to the event.
func (n *Node) Site() token.Pos {
	pos := n.Pos()
	for f := n.Frame; !f.Own; f = f.Caller {
		pos = f.Call
	}
	return pos
}

// Private reports whether n assigns a variable that no other task or unseen code can read.
func (n *Node) Private() bool {
	return n.Op == Store && n.Obj.Root().Kind == Object && !n.Obj.Root().exposed
}

// CalleeHas reports whether the function that n calls is known to have one of the traits.
func (n *Node) CalleeHas(t sketch.Traits) bool { return n.traits&t != 0 }

// Within reports whether n runs as part of the Share s.
func (n *Node) Within(s *Node) bool { return s.ID < n.ID && n.ID <= s.Until }
