package flow

import (
	"cmp"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// A Task is one flow of control: the function itself, a goroutine, or a
// function value that leaves for code that cannot be followed.
type Task struct {
	Mode   Mode
	Origin *Node // that started it or let it go; nil for the function itself
	Func   *Value
	Entry  *Node
	Exit   *Node // nil if it never ends
	Nodes  []*Node

	target   target
	body     *Frame
	graph    *Graph
	children []*Task
	events   int // that count towards its budget
}

// A Mode says when a task runs.
type Mode uint8

// The modes.
const (
	Main       Mode = iota
	Goroutine       // from its Origin on
	AfterTimer      // when the timer Origin.Obj fires
	AfterDone       // when the context Origin.Obj ends
	AfterTest       // as a test's cleanup
	Escaped         // whenever its holder likes, if ever
)

// IsCallback reports whether t runs when a timer fires or a context ends.
func (t *Task) IsCallback() bool { return t.Mode == AfterTimer || t.Mode == AfterDone }

// Parent returns the task that started t, or nil.
func (t *Task) Parent() *Task {
	if t.Origin == nil {
		return nil
	}
	return t.Origin.Task
}

// Under reports whether t is ancestor or descends from it.
func (t *Task) Under(ancestor *Task) bool {
	for t != nil && t != ancestor {
		t = t.Parent()
	}
	return t != nil
}

// Descendants returns the tasks that t starts, and those that they start, in order.
func (t *Task) Descendants() []*Task {
	tasks := slices.Clone(t.children)
	for i := 0; i < len(tasks); i++ {
		tasks = append(tasks, tasks[i].children...)
	}
	slices.SortFunc(tasks, func(x, y *Task) int { return ByOrder(x.Entry, y.Entry) })
	return tasks
}

// Frame returns the call that the task is for: the graph's own code if a callee's goroutine runs some, or else its outermost call.
func (t *Task) Frame() *Frame { return cmp.Or(t.body, t.Entry.Frame) }

// spawn makes n the start of a task. Tasks are built after the one that starts them.
func (b *builder) spawn(n *Node, mode Mode, t target) {
	if n.Val, n.Args = t.fn, t.args; t.fn != nil {
		n.Val = t.fn.Solid()
	}
	n.Started = &Task{Mode: mode, Origin: n, Func: n.Val, target: t}
	b.Tasks, b.lastBlur = append(b.Tasks, n.Started), n.ID
	if t.fn != nil {
		b.expose(n.Val, n)
	}
	for _, arg := range t.args {
		b.expose(arg, n)
	}
}

// escape makes a task of a function that leaves at n for code that may call it.
func (b *builder) escape(fn *Value, n *Node) {
	if !n.Frame.Own && !fn.Frame.Own {
		return
	}
	if fn.body == nil && b.sketchOf(target{name: fn.Name, args: []*Value{fn}, own: isOwnMethod(fn)}) == nil && models.Of(fn.Name).Effect == models.None {
		return
	}
	fn.task = &Task{Mode: Escaped, Origin: n, Func: fn, target: target{fn: fn, pos: n.pos}}
	b.Tasks = append(b.Tasks, fn.task)
}

// A loan is a function that a task can reach from the event that starts it.
type loan struct {
	fn *Value
	at *Node
}

// escapeUncalled makes tasks of the functions that other tasks hold and were not seen to call.
func (b *builder) escapeUncalled() {
	for _, l := range b.lent {
		if !l.fn.called && l.fn.task == nil {
			b.escape(l.fn, l.at)
		}
	}
	b.lent = nil
}

func (b *builder) runTask(task *Task) {
	b.task, b.at, b.loop, b.deferred, b.frame = task, nil, nil, nil, nil
	task.graph = b.Graph
	if task.Origin != nil {
		b.frame = task.Origin.Frame
		task.Parent().children = append(task.Parent().children, task)
	}
	t := b.resolve(task.target)
	var body *sketch.Func
	var captures []*Value
	if t.fn != nil {
		body, captures = t.fn.body, t.fn.Args
	} else {
		body = b.sketchOf(t)
	}
	task.Entry = b.emit(Entry, 0, nil)
	b.lastBlur = task.Entry.ID
	var returns []*Node
	if body != nil && b.canInline(body, t) {
		task.Entry.Frame = b.newFrame(body, t, captures)
		b.run(task.Entry.Frame)
		returns = slices.Concat(task.Entry.Frame.returns...)
	} else {
		task.Entry.pos = t.pos
		b.call(t)
	}
	if task.Seen() && !task.Entry.Frame.Own {
		task.body = firstOwnFrame(b.Nodes[task.Entry.ID:])
	}
	if len(b.at) > 0 {
		task.Exit = b.emit(Exit, 0, nil)
		task.Exit.Frame = task.Frame()
		b.exposeResults(returns)
	}
	task.Nodes = slices.Clip(b.Nodes[task.Entry.ID:])
}

// firstOwnFrame returns the first call of the graph's own code among the nodes of a callee's task, or nil.
func firstOwnFrame(nodes []*Node) (first *Frame) {
	for _, n := range nodes {
		for f := n.Frame; f != nodes[0].Frame; f = f.Caller {
			if f.Own {
				first = f
			}
		}
		if first != nil {
			break
		}
	}
	return first
}

// exposeResults lets go of what a task returns, where that is the function's own doing.
func (b *builder) exposeResults(returns []*Node) {
	for _, ret := range returns {
		if ret.Op == Return && ret.Frame.Own {
			b.frame = ret.Frame
			for _, v := range ret.Args {
				b.expose(v, ret)
			}
		}
	}
}

// Seen reports whether the task's function was looked into.
func (t *Task) Seen() bool { return t.Origin == nil || t.Entry.Frame != t.Origin.Frame }

// Ends reports whether n is a return from the task's own function.
func (n *Node) Ends() bool { return n.Op == Return && n.Frame == n.Task.Frame() }

// RunsOwnCode reports whether the task's function is the graph's own code, or calls some.
func (t *Task) RunsOwnCode() bool {
	return slices.ContainsFunc(t.Nodes, func(n *Node) bool { return n.Frame.Owner().Inside(t.Frame()) })
}
