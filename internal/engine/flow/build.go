package flow

import (
	"go/token"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/catalog"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// A builder makes a Graph in one forward pass over sketches. Branches that the
// graph so far decides are never built.
type builder struct {
	*Graph
	*hints
	root     *catalog.Func
	at       []*Node // that the next event follows; none where nothing can run
	frame    *Frame
	task     *Task
	loop     *Loop
	deferred *Node
	lastBlur int // the last node at which unseen code may have written to memory

	events int // that count towards its budget

	lent      []loan
	used      []*Value
	isPart    map[string]bool
	actors    map[*Value][]actor // of each group that has yet to run
	histories map[*Value]history
	endTests  map[*Value][]*Value // for each context, the tests of how it has ended
	asked     map[identity]*Node  // the latest call of each getter

	zero      *Value
	interned  map[identity]*Value
	nodeSlab  []Node
	valueSlab []Value
}

// maxAttempts bounds how often a graph is built. If the last is wrong too, its loops have a Crowded doubt.
const maxAttempts = 5

// build unfolds fn. It starts again when a loop proves a guess about it wrong.
func build(p *Package, f *catalog.Func, fn *sketch.Func) *Graph {
	learnt := &hints{varying: map[variation]bool{}, exposed: map[*sketch.Instr]bool{}}
	for attempt := 1; ; attempt++ {
		b := &builder{
			Graph: &Graph{Package: p, Func: fn, InTest: f.InTest || f.ServesTests, maxWork: max(baseWork, workPerInstruction*fn.Size())},
			root:  f, hints: learnt,
			interned: map[identity]*Value{}, isPart: map[string]bool{}, histories: map[*Value]history{}, asked: map[identity]*Node{},
			endTests: map[*Value][]*Value{}, actors: map[*Value][]actor{},
		}
		b.zero = b.value(Zero, sketch.Any)
		b.wrong = false
		root := b.value(Func, sketch.Function)
		root.body = fn
		b.Tasks = []*Task{{Func: root, target: target{fn: root}}}
		for i := 0; i < len(b.Tasks); i++ {
			if b.runTask(b.Tasks[i]); i == len(b.Tasks)-1 {
				b.escapeUncalled()
			}
		}
		if !b.wrong || attempt == maxAttempts {
			b.finish()
			return b.Graph
		}
	}
}

func (b *builder) finish() {
	for _, n := range b.Nodes {
		b.byOp[n.Op] = append(b.byOp[n.Op], n)
		if n.informer = n.idom; n.idom != nil && !n.idom.informs() {
			n.informer = n.idom.informer
		}
	}
	for _, l := range b.Loops {
		if l.findExits(); b.wrong {
			l.Head.doubt(Crowded, "what the loops here assign could not be worked out in full")
		}
	}
	b.settleUses()
	b.answers, b.work = map[any]any{}, 0
}

func (b *builder) emit(op Op, pos token.Pos, obj *Value) *Node {
	if b.spend(costOfEvent); op != Call {
		b.count()
	}
	if len(b.nodeSlab) == 0 {
		b.nodeSlab = make([]Node, min(8+len(b.Nodes)/4, 64))
	}
	n := &b.nodeSlab[0]
	b.nodeSlab = b.nodeSlab[1:]
	n.Op, n.ID, n.pos, n.Obj, n.Prev = op, len(b.Nodes), pos, obj, slices.Clip(b.at)
	n.Frame, n.Task, n.Loop, n.Deferred = b.frame, b.task, b.loop, b.deferred
	var idom *Node
	for _, prev := range b.at {
		prev.Next, idom = append(prev.Next, n), commonDominator(idom, prev)
	}
	if op == Entry {
		idom = b.task.Origin
	}
	n.hangUnder(idom)
	if obj != nil && (obj.Kind == Choice || obj.Kind == Done) {
		b.use(obj)
	}
	n.self[0] = n
	b.Nodes, b.at = append(b.Nodes, n), n.self[:]
	return n
}

// An edge is control arriving at a block.
type edge struct {
	from int32
	at   []*Node
}

// An activation is the state of one frame while its blocks are built.
type activation struct {
	*Frame
	regs     []*Value
	incoming [][]edge
	loops    []openLoop
	defers   []deferral
	exits    [][]*Node
	results  [][]*Value
	born     int

	outerLoop    *Loop
	placed       int     // deferred calls, before its returns so far
	sharesDefers bool    // the return that is being built does
	ends         []*Node // of the returns that do not
	late         []lateReturn
}

// run builds the body of a frame and returns its results.
func (b *builder) run(frame *Frame) []*Value {
	f := frame.Func
	caller := b.frame
	b.frame = frame
	a := &activation{
		Frame: frame, born: len(b.Nodes), outerLoop: b.loop,
		regs:     make([]*Value, len(f.Operands)+1+len(f.Instrs)),
		incoming: make([][]edge, len(f.Blocks)),
	}
	a.incoming[0] = []edge{{-1, b.at}}
	for i := range int32(len(f.Blocks)) {
		b.closeLoops(a, i)
		if len(a.incoming[i]) > 0 {
			b.block(a, i)
		}
	}
	b.closeLoops(a, int32(len(f.Blocks)))
	var results []*Value
	if len(a.exits) > 0 {
		for i, class := range f.Results {
			values := make([]*Value, len(a.exits))
			for j := range values {
				values[j] = a.results[j][i]
			}
			results = append(results, b.choose(class, a.exits, values))
		}
	}
	if len(a.late) > 0 {
		a.ends = append(a.ends, b.runSharedDefers(a)...)
	}
	b.at, b.frame, frame.Results = a.ends, caller, results
	frame.first, frame.end, frame.returns = a.born, len(b.Nodes), a.exits
	return results
}

func (b *builder) block(a *activation, index int32) {
	block := &a.Func.Blocks[index]
	b.spend(int(block.End - block.Start))
	edges := a.incoming[index]
	b.at = slices.Clip(edges[0].at)
	from := make([][]*Node, len(edges))
	for i, e := range edges {
		if from[i] = e.at; i > 0 {
			b.at = append(b.at, e.at...)
		}
	}
	r := sketch.Reg(block.Start + 1)
	for ; a.Func.At(r).Op == sketch.Phi || a.Func.At(r).Op == sketch.Nop; r++ {
		if in := a.Func.At(r); in.Op == sketch.Phi {
			values := make([]*Value, len(edges))
			for i, e := range edges {
				values[i] = b.incomingValue(a, in, e)
			}
			a.define(r, b.choose(in.Class, from, values))
		}
	}
	if block.LoopEnd > 0 {
		b.openBlockLoop(a, index, r)
	}
	for ; r < sketch.Reg(block.End) && len(b.at) > 0; r++ {
		if in := a.Func.At(r); in.Op != sketch.Nop {
			a.define(r, b.instr(a, r, in))
		}
	}
	if len(b.at) > 0 {
		b.leave(a, index, a.Func.At(r))
	}
}

func (b *builder) incomingValue(a *activation, phi *sketch.Instr, e edge) *Value {
	for i := 0; i < len(phi.Args); i += 2 {
		if int32(phi.Args[i]) == e.from {
			return narrow(b.reg(a, phi.Args[i+1]), e.at)
		}
	}
	return b.value(Unknown, phi.Class)
}

// narrow returns the value that v has after each of the nodes, if they agree.
func narrow(v *Value, at []*Node) *Value {
	if v.Kind != Choice || len(at) == 0 {
		return v
	}
	first := view{at: at[0]}.Value(v)
	for _, n := range at[1:] {
		if (view{at: n}).Value(v) != first {
			return v
		}
	}
	return first
}

func (b *builder) leave(a *activation, index int32, last *sketch.Instr) {
	succs := a.Func.Blocks[index].Succs
	switch last.Op {
	case sketch.Jump:
		b.jump(a, index, succs[0], b.at)
	case sketch.If:
		cond := b.operand(a, last.Args[0])
		b.noteExitTest(a, cond, succs)
		yes, no := b.branch(cond, last.Pos)
		b.jump(a, index, succs[0], yes)
		b.jump(a, index, succs[1], no)
	case sketch.Return:
		b.ret(a, last)
	}
}

func (b *builder) jump(a *activation, from, to int32, at []*Node) {
	switch {
	case len(at) == 0:
	case to > from:
		a.incoming[to] = append(a.incoming[to], edge{from, at})
	default:
		b.repeat(a, to, edge{from, at})
	}
}
