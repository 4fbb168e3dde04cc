package flow

import (
	"cmp"
	"go/token"
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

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
			b.cancelOrCall(t, fn)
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
	} else if model.Has(models.Enlists) && len(t.args) == 3 {
		return b.enlist(t)
	}
	if results := b.openReply(t); results != nil {
		return results
	}
	// A router's request is a field, even behind a getter and a setter.
	if models.IsRouterRequest(t.name) && len(t.args) == 1 {
		return []*Value{b.load(t.pos, b.fieldAddr(t.args[0], t.name), sketch.Pointer)}
	}
	if field := models.SetsRouterRequest(t.name); field != "" && len(t.args) == 2 {
		b.store(t.pos, b.fieldAddr(t.args[0], field), t.args[1])
		return nil
	}
	if t.name == models.TimeIsZero && len(t.args) == 1 && t.args[0].Kind == Choice {
		return []*Value{b.intern(identity{kind: Not, x: t.args[0]}, sketch.Bool)}
	}
	if b.isIdleLog(t) {
		return slices.Repeat([]*Value{b.value(Unknown, sketch.Any)}, len(t.outs))
	}
	if getsOwnContext(t) {
		return b.perform(t, models.Model{Effect: models.Ambient})
	}
	if f := b.Package.catalog.Lookup(t.name); f != nil && f.Host() != nil && b.frame.Own && f.Host().Name == b.frame.Func.Name {
		if body := b.Package.catalog.Sketch(f); body != nil && b.canInline(body, t) && b.task.events < graphBudget {
			t.part, b.parts, b.isPart[f.Name] = true, append(b.parts, f), true
			return b.inline(body, t, nil)
		}
	}
	if body := b.sketchOf(t); body != nil && b.canInline(body, t) {
		return b.inline(body, t, nil)
	}
	return b.opaque(t)
}

// cancelOrCall calls a function that is a cancel function on some paths. On those where
// it is a literal instead, such as one that wraps a cancel function, that is unfolded.
func (b *builder) cancelOrCall(t target, fn *Value) {
	var after []*Node
	for _, alt := range Closure(fn, choices) {
		if alt.body == nil || len(alt.Args) == 0 || len(b.at) == 0 || !b.canInline(alt.body, t) {
			continue
		}
		yes, no := b.split(b.compare(int64(token.EQL), fn, alt), token.NoPos)
		if b.at = yes; len(yes) > 0 {
			b.inline(alt.body, t, alt.Args)
		}
		alt.called, after, b.at = true, append(after, b.at...), no
	}
	if len(b.at) > 0 {
		b.cancel(t, narrow(fn, b.at))
	}
	b.at = append(after, b.at...)
}

// choices gives what a variable may be by the path taken, outside loops.
func choices(v *Value, add func(*Value)) {
	if v.Kind == Choice && !v.looping {
		alternatives(v, add)
	}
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
	if t.outs != "" && !n.Model.Has(models.Quiet) {
		b.count()
	}
	b.doubtUnseen(n, t)
	b.unseenResults(n, t)
	b.noteNonzero(n)
	b.notePredicate(n)
	b.recall(n)
	return n.Results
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
func (b *builder) unseenResults(n *Node, t target) {
	results := b.results(n, t)
	parent := firstOfClass(t.args, sketch.Context)
	if i := strings.IndexByte(t.outs, byte(sketch.Context)); i >= 0 && parent != nil {
		results[i].Kind, results[i].Args = Related, []*Value{parent}
	}
	if len(results) == 1 && results[0].Class == sketch.Error {
		cause := firstOfClass(t.args, sketch.Error)
		results[0].nonzero = n.traits&sketch.Fails != 0 || describesExpiry(n) || cause != nil && (view{at: n}).Truth(cause) == Yes
	}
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
