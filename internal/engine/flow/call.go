package flow

import (
	"cmp"
	"go/token"
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/catalog"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// Past this many nodes in a task, only the function's own code is unfolded, and the callees that it hands code to.
const inlineBudget = 700

// A target is a call that is ready to be made.
type target struct {
	name  string
	fn    *Value // if there is no name
	args  []*Value
	outs  string
	flags sketch.Flags
	wraps int64
	pos   token.Pos
	part  bool // it is the only call of a helper that is just a part of its caller
	own   bool // it is a method value that the graph's function has made of an object of its own, in place of a literal
}

// A deferral is a call that runs on return if its cell was set.
type deferral struct {
	target
	node *Node
}

func (b *builder) callInstr(a *activation, in *sketch.Instr) *Value {
	t := target{name: in.Name, args: b.operands(a, in.Args[1:]), outs: in.Outs, flags: in.Flags, wraps: in.Int, pos: in.Pos}
	if t.name == "" {
		t.fn = b.operand(a, in.Args[0])
	}
	switch in.Op {
	case sketch.Go:
		b.spawn(b.emit(Spawn, in.Pos, nil), Goroutine, t)
	case sketch.Defer:
		armed := b.value(Object, sketch.Pointer)
		armed.born = a.born
		n := b.emit(Defer, in.Pos, armed)
		n.Name, n.Val, n.Args = t.name, t.fn, t.args
		b.assign(n)
		a.defers = append(a.defers, deferral{t, n})
	default:
		results := b.call(t)
		if len(results) == 1 {
			return results[0]
		}
		return b.value(Tuple, sketch.Any, results...)
	}
	return nil
}

func (b *builder) runDefers(a *activation) {
	outer := b.deferred
	for _, d := range slices.Backward(a.defers) {
		if len(b.at) == 0 {
			break
		}
		armed, skipped := b.branch(b.loadAt(b.at, d.node.Obj, sketch.Bool), d.pos)
		if b.at, b.deferred = armed, d.node; len(armed) > 0 {
			b.call(d.target)
		}
		b.at, b.deferred = append(skipped, b.at...), outer
	}
}

// call makes a call: by its model, by unfolding it, or as an event.
func (b *builder) call(t target) []*Value {
	t = b.resolve(t)
	if fn := t.fn; fn != nil {
		switch {
		case fn.body != nil && b.canInline(fn.body, t):
			return b.inline(fn.body, t, fn.Args)
		case fn.Kind == Stopper:
			return b.stopTimer(t, fn)
		case fn.Class == sketch.CancelFunc || fn.Kind == Choice && slices.ContainsFunc(Closure(fn, alternatives), isCancelFunc):
			b.cancel(t, fn)
			return nil
		}
		return b.opaque(t)
	}
	if t.name == "close" {
		b.close(t.pos, t.args[0])
		return nil
	}
	if t.name == "recover" {
		return []*Value{b.zero} // a panic is no path
	}
	if t.name == "delete" {
		b.emit(Delete, t.pos, t.args[0]).Args = t.args[1:]
		return nil
	}
	if model := models.Of(t.name); model.Effect != models.None {
		return b.perform(t, model)
	}
	if getsOwnContext(t) {
		return b.perform(t, models.Model{Effect: models.Ambient})
	}
	if f := b.Package.catalog.Lookup(t.name); f != nil && f.Host() != nil && b.frame.Own && f.Host().Name == b.frame.Func.Name {
		if body := b.Package.catalog.Sketch(f); body != nil && b.canInline(body, t) {
			t.part, b.parts = true, append(b.parts, f)
			return b.inline(body, t, nil)
		}
	}
	if body := b.sketchOf(t); body != nil && b.canInline(body, t) {
		return b.inline(body, t, nil)
	}
	return b.opaque(t)
}

// getsOwnContext reports whether a call is the Context method of an interface, which by convention gives the same one each time.
func getsOwnContext(t target) bool {
	return t.flags&sketch.Invoke != 0 && len(t.args) == 1 && len(t.outs) == 1 && sketch.Class(t.outs[0]) == sketch.Context && models.Member(t.name) == "Context"
}

func isCancelFunc(v *Value) bool { return v.Kind == CancelFunc }

// resolve finds the function behind a function value or an interface.
func (b *builder) resolve(t target) target {
	if t.fn != nil {
		t.fn = t.fn.Solid()
		if t.fn.called = true; t.fn.Kind == Func && t.fn.body == nil {
			t.own = isOwnMethod(t.fn)
			t.name, t.args, t.fn = t.fn.Name, slices.Concat(t.fn.Args, t.args), nil
			t.flags |= sketch.Invoke
		} else if name := b.filling(t.fn); name != "" {
			if models.Owner(name) != "" {
				t.args = slices.Concat([]*Value{t.fn}, t.args) // the field stands for the method's receiver
			}
			t.name, t.fn = name, nil
		}
	}
	if t.flags&sketch.Invoke != 0 && len(t.args) > 0 && models.Of(t.name).Effect == models.None {
		if dynamic := cmp.Or(t.args[0].Solid().dynamic, b.filling(t.args[0])); dynamic != "" {
			name := dynamic + "." + models.Member(t.name)
			if b.Package.catalog.Lookup(name) != nil || models.Of(name) != (models.Model{}) {
				t.name, t.flags = name, t.flags&^sketch.Invoke
			}
		}
	}
	return t
}

// filling returns the one implementation of the field or package variable that v was read from, or "".
func (b *builder) filling(v *Value) string {
	if v.Kind == Content && (v.Args[0].Kind == FieldAddr || v.Args[0].Kind == Global) {
		return b.Package.catalog.Filling(v.Args[0].Name)
	}
	return ""
}

// sketchOf returns the sketch of a callee, if it pays to look into it.
func (b *builder) sketchOf(t target) *sketch.Func {
	if models.Of(t.name) != (models.Model{}) || t.flags&sketch.Streams != 0 && models.HasLazyRows(models.PackageOf(t.name)) {
		return nil
	}
	if f := b.Package.catalog.Lookup(t.name); t.own && f != nil && f.IsSmall() {
		return b.Package.catalog.Sketch(f)
	}
	depth := 0
	for f := b.frame; f != nil && !f.Own; f = f.Caller {
		depth++
	}
	if f := b.Package.catalog.Lookup(t.name); f != nil && f.Inlinable(depth, t.exchanges(), b.root.InTest) && len(b.Nodes) < 4*inlineBudget {
		return b.Package.catalog.Sketch(f)
	}
	return nil
}

func (b *builder) owns(fn *sketch.Func) bool {
	isPart := func(part *catalog.Func) bool { return part.Name == fn.Name }
	return fn == b.Func || fn.Name == b.Func.Name && b.Func.Pos <= fn.Pos && fn.End <= b.Func.End || slices.ContainsFunc(b.parts, isPart)
}

// exchanges reports whether a call takes or gives something that the engine follows.
func (t target) exchanges() bool {
	followed := func(class sketch.Class) bool {
		return class == sketch.Context || class == sketch.Chan || class.Callable()
	}
	return strings.ContainsFunc(t.outs, func(class rune) bool { return followed(sketch.Class(class)) }) ||
		slices.ContainsFunc(t.args, func(arg *Value) bool {
			madeInSight := arg.Class == sketch.Pointer && arg.Local()
			return followed(arg.Class) || madeInSight && (arg.Root().Frame.Own || slices.ContainsFunc(arg.parts, holdsSignal))
		})
}

// holdsSignal reports whether a field has been given a channel, or a callback of the graph's own.
func holdsSignal(field *Value) bool {
	if len(field.stores) == 0 || field.stores[0].Op != Store {
		return false
	}
	held := field.stores[0].Val
	return held.Kind == Channel || isOwnFunction(held) || held.Kind == Group && slices.ContainsFunc(held.Args, isOwnFunction)
}

func isOwnFunction(v *Value) bool { return v.Kind == Func && v.Frame != nil && v.Frame.Own }

func isOwnMethod(fn *Value) bool {
	return isOwnFunction(fn) && fn.body == nil && len(fn.Args) == 1 && fn.Args[0].Kind == Object && fn.Args[0].Frame == fn.Frame
}

func (b *builder) canInline(fn *sketch.Func, t target) bool {
	for f := b.frame; f != nil; f = f.Caller {
		if f.Func == fn {
			return false
		}
	}
	size := 0
	if b.task.Entry != nil {
		size = len(b.Nodes) - b.task.Entry.ID
	}
	return size < inlineBudget || (b.owns(fn) || slices.ContainsFunc(t.args, isOwnFunction)) && size < 8*inlineBudget
}

func (b *builder) inline(fn *sketch.Func, t target, captures []*Value) []*Value {
	cause := firstOfClass(t.args, sketch.Error)
	failing := cause != nil && len(b.at) == 1 && (view{at: b.at[0]}).Truth(cause) == Yes
	results := b.run(b.newFrame(fn, t, captures))
	// A function that translates an error gives one back, unless it has a way to say nil.
	if failing && len(results) == 1 && results[0].Class == sketch.Error && !slices.Contains(Closure(results[0], alternatives), b.zero) {
		results[0].nonzero = results[0] != cause
	}
	return results
}

func (b *builder) newFrame(fn *sketch.Func, t target, captures []*Value) *Frame {
	f := &Frame{Func: fn, Caller: b.frame, Call: t.pos, Flags: t.flags, Own: b.owns(fn) || t.own && fn.Pos.IsValid(), part: t.part, captures: captures}
	if f.Caller != nil {
		f.depth = f.Caller.depth + 1
	}
	params := 0
	for params < len(fn.Operands) && fn.Operands[params].Op == sketch.Param {
		params++
	}
	args := t.args
	if t.flags&sketch.Spread != 0 && 0 < params && params <= len(args) {
		args = append(args[:params-1:params-1], b.value(Group, sketch.Slice, args[params-1:]...))
		b.expose(args[params-1], b.Nodes[len(b.Nodes)-1])
	}
	for i, param := range fn.Operands[:params] {
		var v *Value
		switch {
		case i >= len(args):
			v = b.value(Param, param.Class)
			v.Int, v.Pos, v.Frame, v.dynamic = int64(i), param.Pos, f, param.Name
		case param.Class == sketch.Struct && args[i].Class == sketch.Pointer && len(b.at) > 0:
			v = b.loadAt(b.at, args[i], sketch.Struct)
		default:
			v = args[i]
		}
		f.Args = append(f.Args, v)
	}
	return f
}

// opaque records a call that is not looked into.
func (b *builder) opaque(t target) []*Value {
	n := b.event(Call, t, t.fn)
	if t.flags&sketch.Remote != 0 {
		n.Model = models.RemoteCall
	}
	if t.flags&sketch.Streams != 0 {
		n.Model.Traits |= models.Bound
	}
	if f := b.Package.catalog.Lookup(t.name); f != nil {
		n.traits = f.Traits
	}
	if n.traits&sketch.NoReturn != 0 || t.flags&sketch.Exits != 0 {
		b.at = nil
		return nil
	}
	if n.traits&sketch.MayExit != 0 || t.flags&sketch.MayNotReturn != 0 {
		n.doubt(MayNotReturn, "the path goes on after a call that may never return")
	}
	if !n.Model.Has(models.Quiet | models.Polls) {
		b.lastBlur = n.ID
		for _, arg := range t.args {
			b.lend(arg, n)
		}
		if t.fn != nil {
			b.expose(t.fn, n)
		}
	}
	return b.unseenResults(n, t)
}

// lend exposes an argument. A callee is taken to assign a variable whose address it gets.
func (b *builder) lend(arg *Value, n *Node) {
	b.expose(arg, n)
	if arg.Kind == Object && sketch.Class(arg.Int) != sketch.Struct && sketch.Class(arg.Int) != sketch.Slice {
		arg.volatile = true
	}
}

func (b *builder) event(op Op, t target, obj *Value) *Node {
	n := b.emit(op, t.pos, obj)
	n.Name, n.Model, n.Flags, n.Args = t.name, models.Of(t.name), t.flags, t.args
	for _, arg := range t.args {
		if arg.Kind == Choice && (arg.Class == sketch.Context || arg.Class == sketch.Error) {
			b.use(arg)
		}
	}
	return n
}

func (b *builder) results(n *Node, t target) []*Value {
	n.Results = make([]*Value, len(t.outs))
	for i := range n.Results {
		v := b.value(Result, sketch.Class(t.outs[i]))
		v.Node, v.Int, v.Pos = n, int64(i), t.pos
		n.Results[i] = v
	}
	return n.Results
}

// unseenResults makes what it can of the signature of an unseen call.
func (b *builder) unseenResults(n *Node, t target) []*Value {
	results := b.results(n, t)
	parent := firstOfClass(t.args, sketch.Context)
	if i := strings.IndexByte(t.outs, byte(sketch.Context)); i >= 0 && parent != nil {
		results[i].Kind, results[i].Args = Related, []*Value{parent}
	}
	if len(results) == 1 && results[0].Class == sketch.Error {
		cause := firstOfClass(t.args, sketch.Error)
		results[0].nonzero = n.traits&sketch.Fails != 0 || describesExpiry(n) || cause != nil && (view{at: n}).Truth(cause) == Yes
	}
	return results
}

// describesExpiry reports whether a call takes only plain values, a fixed text among them, in the case for an expiry.
func describesExpiry(call *Node) bool {
	isText := func(v *Value) bool { return v.Kind == Const && v.Class == sketch.String }
	if !slices.ContainsFunc(call.Args, isText) || slices.ContainsFunc(call.Args, func(v *Value) bool { return !v.Class.Scalar() && v.Kind != Zero }) {
		return false
	}
	for d := range call.Dominators() {
		if d.Op != Call {
			return d.givesUp()
		}
	}
	return false
}

func firstOfClass(values []*Value, class sketch.Class) *Value {
	for _, v := range values {
		if v.Class == class {
			return v
		}
	}
	return nil
}
