package flow

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/catalog"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// Budgets count the events that matter: neither log lines nor what a function does that only forwards a call.
// While a task and its graph are within theirs, every callee that pays is unfolded. After that each call
// in the graph's own code still has a budget of its own, so that code at the end of a long function is seen too.
const (
	taskBudget      = 700
	graphBudget     = 4 * taskBudget
	callBudget      = 60
	entrustedBudget = graphBudget // for a call that is given the graph's own channel, cancel function or code
)

// count charges an event to the budgets.
func (b *builder) count() {
	if b.frame == nil || b.frame.forwards {
		return
	}
	b.events++
	b.task.events++
	if entered := b.frame.entered; entered != nil {
		entered.events++
	}
}

// affords reports whether the budgets allow a call to be unfolded.
func (b *builder) affords(t target, own bool) bool {
	spent := 0
	if b.frame != nil && b.frame.entered != nil {
		spent = b.frame.entered.events
	}
	switch {
	case own:
		return true // rather than leave out its own code, the function is skipped and named
	case b.isSpent():
		return false
	case b.task.events < taskBudget && b.events < graphBudget:
		return true
	case b.entrusts(t), slices.ContainsFunc(t.args, isOwnFunction):
		return spent < entrustedBudget
	}
	callee := b.Package.catalog.Lookup(t.name)
	matters := callee == nil || callee.Traits&(sketch.Busy|sketch.Forwards|sketch.GivesCancel) != 0
	return matters && spent < callBudget
}

// isSpent reports whether what is left of the limit on work is kept for the function's own code.
func (b *builder) isSpent() bool { return b.work > b.maxWork/2 }

// sketchOf returns the sketch of a callee, if it pays to look into it.
func (b *builder) sketchOf(t target) *sketch.Func {
	f := b.unmodelled(t)
	if f == nil {
		return nil
	}
	pays := t.own && f.IsSmall() ||
		f.Inlinable(b.frame.depthOfCalls(), t.exchanges(), b.root.InTest) ||
		!b.root.InTest && f.IsWorthAnyDepth() && b.entrusts(t)
	if pays && b.affords(t, t.own) {
		return b.Package.catalog.Sketch(f)
	}
	return nil
}

// unmodelled returns the function that t calls, if its code is what tells what it does, or else nil.
func (b *builder) unmodelled(t target) *catalog.Func {
	f := b.Package.catalog.Lookup(t.name)
	if f == nil || models.Of(t.name) != (models.Model{}) || t.flags&sketch.Streams != 0 && models.HasLazyRows(models.PackageOf(t.name)) {
		return nil
	}
	if models.GivesReply(t.name) {
		return nil
	}
	return f
}

func (b *builder) canInline(fn *sketch.Func, t target) bool {
	return !b.frame.Runs(fn) && b.affords(t, t.own || b.owns(fn))
}

// doubtUnseen notes on a call that a limit kept it from being looked into, if that may hide what happens to the graph's own things.
func (b *builder) doubtUnseen(call *Node, t target) {
	if t.fn != nil {
		if t.fn.body != nil && !b.frame.Runs(t.fn.body) {
			call.doubt(Unfolded, "a callee runs more function literals than can be looked into")
		}
		return
	}
	if !call.CalleeHas(sketch.Active) || b.unmodelled(t) == nil {
		return
	}
	crowdedOut := b.frame.Own && call.CalleeHas(sketch.Busy) && b.isSpent()
	if (b.entrusts(t) || crowdedOut) && !b.frame.runsNamed(t.name) {
		call.doubt(Unfolded, fmt.Sprintf("%s is too large, or too many calls away, to be looked into", models.Member(t.name)))
	}
}

func (b *builder) owns(fn *sketch.Func) bool {
	return fn == b.Func || fn.Name == b.Func.Name && b.Func.Pos <= fn.Pos && fn.End <= b.Func.End || b.isPart[fn.Name]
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

// maxEnvelope is the most fields of a struct that is only there to carry a channel, as a request or a future is.
const maxEnvelope = 4

// entrusts reports whether a call is given a channel, cancel function or WaitGroup that has passed through the graph's own code.
// What becomes of those is the very thing that rules ask.
func (b *builder) entrusts(t target) bool {
	isOurs := func(v *Value) bool {
		isSignal := v.Kind == Channel || v.Kind == CancelFunc || v.Kind == Object && v.Name == "sync.WaitGroup"
		return isSignal && (v.Frame.Own || v.Frame.entered != b.frame.entered)
	}
	holdsOurs := func(field *Value) bool { return heldFirst(field) != nil && isOurs(heldFirst(field)) }
	return slices.ContainsFunc(t.args, func(arg *Value) bool {
		if arg.Kind == Snapshot {
			arg = arg.Args[0]
		}
		isEnvelope := arg.Kind == Object && arg.Frame.Own && len(arg.parts) <= maxEnvelope
		return isOurs(arg) || isEnvelope && slices.ContainsFunc(arg.parts, holdsOurs)
	})
}

// heldFirst returns what a field was first given, or nil.
func heldFirst(field *Value) *Value {
	if len(field.stores) == 0 || field.stores[0].Op != Store {
		return nil
	}
	return field.stores[0].Val
}

// holdsSignal reports whether a field has been given a channel, or a callback of the graph's own.
func holdsSignal(field *Value) bool {
	held := heldFirst(field)
	return held != nil && (held.Kind == Channel || isOwnFunction(held) || held.Kind == Group && slices.ContainsFunc(held.Args, isOwnFunction))
}

func isOwnFunction(v *Value) bool { return v.Kind == Func && v.Frame != nil && v.Frame.Own }

func isOwnMethod(fn *Value) bool {
	return isOwnFunction(fn) && fn.body == nil && len(fn.Args) == 1 && fn.Args[0].Kind == Object && fn.Args[0].Frame == fn.Frame
}

func (b *builder) inline(fn *sketch.Func, t target, captures []*Value) []*Value {
	cause := firstOfClass(t.args, sketch.Error)
	failing := cause != nil && len(b.at) == 1 && (view{at: b.at[0]}).Truth(cause) == Yes
	first := len(b.Nodes)
	results := b.run(b.newFrame(fn, t, captures))
	if len(results) == 1 {
		answersPoll(results[0], b.Nodes[first:])
	}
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
	if !f.Own {
		f.entered, f.remoteness = cmp.Or(f.Caller.entered, f), f.Caller.depthOfCalls()+1
		callee := b.Package.catalog.Lookup(t.name)
		f.forwards = callee != nil && callee.Traits&sketch.Forwards != 0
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
