package flow

import (
	"cmp"
	"math"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// perform carries out a call by its model.
func (b *builder) perform(t target, m models.Model) []*Value {
	// A method value that escapes is called with arguments that nobody knows.
	for len(t.args) < 3 && t.flags&sketch.Invoke != 0 && m.Effect >= models.Add && m.Effect <= models.Delete {
		t.args = append(slices.Clip(t.args), b.value(Unknown, sketch.Any))
	}
	if m.Has(models.Declared) {
		m = fitted(m, t)
	}
	switch {
	case m.Effect == models.Exit:
		b.at = nil
		return nil
	case m.Effect == models.None, len(t.args) == 0 && m.Effect != models.Background:
		return b.opaque(t)
	case m.Effect <= models.AfterDone:
		return b.contextEffect(t, m)
	case m.Effect <= models.Sleep:
		return b.timerEffect(t, m)
	case m.Effect <= models.Cleanup:
		return b.taskEffect(t, m)
	case m.Effect <= models.Delete:
		return b.permitEffect(t, m)
	}
	return b.errorEffect(t, m)
}

// fitted returns what a call's signature leaves of the user's model.
func fitted(m models.Model, t target) models.Model {
	gives := func(class sketch.Class) bool { return t.outs != "" && sketch.Class(t.outs[len(t.outs)-1]) == class }
	switch {
	case m.Effect == models.Detach && (len(t.outs) != 1 || !gives(sketch.Context)):
		m.Effect = models.None
	case m.Effect == models.Spawn && !gives(sketch.Error) && !gives(sketch.Bool):
		m.Traits &^= models.MayRefuse
	}
	return m
}

func (t target) last() *Value { return t.args[len(t.args)-1] }

// function returns the call of the function among the arguments.
func (t target) function() target {
	for _, arg := range slices.Backward(t.args) {
		if arg.Class.Callable() {
			return target{fn: arg, pos: t.pos}
		}
	}
	return target{fn: t.last(), pos: t.pos}
}

func (b *builder) contextEffect(t target, m models.Model) []*Value {
	if m.Effect == models.Background {
		ctx := b.value(Background, sketch.Context)
		ctx.Pos = t.pos
		return []*Value{ctx}
	}
	ctx := t.args[0]
	switch m.Effect {
	case models.Ambient:
		return []*Value{b.intern(identity{kind: Field, name: t.name, x: ctx}, sketch.Context)}
	case models.Annotate:
		results := b.opaque(t)
		if given := firstOfClass(t.args, sketch.Context); given != nil && len(results) > 0 {
			results[0] = given
		}
		return results
	case models.Detach:
		return []*Value{b.value(Background, sketch.Context, cmp.Or(firstOfClass(t.args, sketch.Context), ctx))}
	case models.Derive:
		child := b.derive(t, ctx)
		child.Node.Results = []*Value{child, b.value(CancelFunc, sketch.CancelFunc, child)}
		return child.Node.Results
	case models.GroupContext:
		child := b.derive(t, t.last())
		child.Node.Results = []*Value{b.value(Unknown, sketch.Pointer, child), child}
		if m.Has(models.Supplies) {
			return child.Node.Results[:1]
		}
		return child.Node.Results
	case models.Deadline:
		results := slices.Clone(b.opaque(t))
		if len(results) == 2 {
			results[1] = b.hasDeadline(ctx, results[1])
		}
		return results
	case models.Done:
		if t.flags&sketch.Unused != 0 {
			b.event(Call, t, nil)
		}
		return []*Value{b.done(ctx)}
	case models.AfterDone:
		stop := b.value(Stopper, sketch.Function)
		stop.Node = b.event(Spawn, t, ctx)
		b.spawn(stop.Node, AfterDone, t.function())
		stop.Node.Results = []*Value{stop}
		return stop.Node.Results
	}
	return []*Value{b.poll(t, m, ctx)}
}

// hasDeadline returns whether ctx has one, as far as the path tells, and otherwise unknown.
func (b *builder) hasDeadline(ctx, unknown *Value) *Value {
	switch {
	case ctx.Kind == Derived && ctx.Node.Model.Has(models.Timed):
		return b.constant(1, sketch.Bool)
	case ctx.Kind == Derived:
		return b.hasDeadline(ctx.Args[0], unknown)
	case ctx.Kind == Choice && !ctx.looping:
		known := b.value(Choice, sketch.Bool)
		for i, def := range ctx.defs {
			b.set(known, def, b.hasDeadline(ctx.Args[i], unknown))
		}
		return known
	}
	return unknown
}

func (b *builder) derive(t target, parent *Value) *Value {
	n := b.event(Derive, t, nil)
	n.Obj = b.value(Derived, sketch.Context, parent)
	if n.Obj.Node, n.Obj.Pos = n, t.pos; n.Model.Has(models.Timed) && len(t.args) > 1 {
		n.Val = t.args[1]
	}
	return n.Obj
}

// poll is a call of Err or Cause: a look at Done that does not block.
func (b *builder) poll(t target, m models.Model, ctx *Value) *Value {
	if t.flags&sketch.Unused != 0 {
		b.event(Call, t, nil)
		return b.zero
	}
	var err, result *Value
	if !slices.ContainsFunc(b.at, func(n *Node) bool { return !view{at: n}.Ended(ctx) && !sawEndOfTwin(n, ctx) }) {
		err = b.contextErr(b.event(Call, t, nil), ctx)
		result = err
	} else {
		w := b.event(Wait, t, nil)
		w.Flags |= sketch.NonBlocking
		err = b.expire(w, ctx)
		err.Node.tested = false
		b.arm(w, Default, t.pos, nil)
		result = b.outcome(w, sketch.Error, err, b.zero)
	}
	if m.Effect == models.Cause {
		err.Int = 1
	}
	return result
}

// sawEndOfTwin reports whether an arm saw the end of what ctx is a second reading of.
// A variable that may hold one of several contexts can give another Choice each time that it is read.
func sawEndOfTwin(arm *Node, ctx *Value) bool {
	if arm.Op != Recv || arm.Obj.Kind != Done {
		return false
	}
	ended := arm.Obj.Args[0]
	return ended.Kind == Choice && ctx.ChosenWith(ended) && slices.Equal(ctx.Args, ended.Args)
}

func (b *builder) cancel(t target, fn *Value) {
	n := b.event(Cancel, t, fn)
	if fn.Kind == CancelFunc {
		b.ends(fn.Args[0], n)
	}
}

func (b *builder) timerEffect(t target, m models.Model) []*Value {
	switch m.Effect {
	case models.Sleep:
		b.arm(b.waitFor(t, 0), Sleep, t.pos, nil).Val = t.args[0]
		return nil
	case models.StopTimer:
		return b.stopTimer(t, t.args[0].Solid())
	case models.ResetTimer:
		n := b.event(StartTimer, t, t.args[0].Solid())
		n.Val = t.last()
		return b.results(n, t)
	}
	n := b.event(StartTimer, t, nil)
	timer := b.value(Timer, sketch.Pointer)
	n.Obj, n.Val, timer.Node, timer.Pos = timer, t.args[0], n, t.pos
	switch m.Effect {
	case models.After:
		return []*Value{b.ticks(timer, m.Has(models.Repeats))}
	case models.AfterFunc:
		b.spawn(b.event(Spawn, t, timer), AfterTimer, t.function())
	}
	return []*Value{timer}
}

func (b *builder) stopTimer(t target, timer *Value) []*Value {
	return b.results(b.event(StopTimer, t, timer), t)
}

func (b *builder) waitFor(t target, flags sketch.Flags) *Node {
	w := b.event(Wait, t, nil)
	w.Flags, b.lastBlur = w.Flags|flags, w.ID
	return w
}

// attempt makes an event that the model may allow to be refused, and returns
// the call's results once fill has completed the event.
func (b *builder) attempt(op Op, t target, m models.Model, obj *Value, fill func(*Node)) []*Value {
	if !m.Has(models.MayRefuse) {
		n := b.event(op, t, obj)
		fill(n)
		b.lastBlur = n.ID
		return b.results(n, t)
	}
	w := b.waitFor(t, sketch.NonBlocking)
	fill(b.arm(w, op, t.pos, obj))
	b.arm(w, Default, t.pos, nil)
	results := b.results(w, t)
	granted, refused := b.constant(1, sketch.Bool), b.zero
	if len(results) == 0 {
		b.at = w.Arms
		return nil
	}
	verdict := results[len(results)-1]
	if verdict.Class == sketch.Error || op == Put {
		granted, refused = b.zero, verdict
		verdict.nonzero = true
	}
	return append(slices.Clone(results[:len(results)-1]), b.outcome(w, verdict.Class, granted, refused))
}

func (b *builder) taskEffect(t target, m models.Model) []*Value {
	obj := t.args[0].Solid()
	switch m.Effect {
	case models.Add:
		n := b.event(Add, t, obj)
		if n.Val = t.args[1]; n.Val.Kind == Const && n.Val.Int < 0 {
			n.Op = Subtract
		}
	case models.Subtract:
		b.event(Subtract, t, obj)
	case models.Join:
		if m.Has(models.RunsActors) {
			if b.runActors(t, obj); len(b.at) == 0 {
				return nil
			}
		}
		n := b.arm(b.waitFor(t, 0), Join, t.pos, obj)
		if ctx := obj.GroupContext(); ctx != nil {
			b.ends(ctx, n)
		}
		return b.results(n, t)
	case models.Spawn:
		task := t.function()
		if ctx := obj.GroupContext(); ctx != nil && ctx.Node.Model.Has(models.Supplies) {
			task.args = []*Value{ctx}
		}
		return b.attempt(Spawn, t, m, obj, func(n *Node) { b.spawn(n, Goroutine, task) })
	case models.Cleanup:
		b.spawn(b.event(Spawn, t, obj), AfterTest, t.function())
	case models.Identity:
		return t.args[:1]
	case models.RunOnce, models.SpawnOne:
		return b.share(t, m, obj)
	}
	return nil
}

// share runs a function for all callers. Were it skipped, an earlier caller has run it.
func (b *builder) share(t target, m models.Model, obj *Value) []*Value {
	n := b.event(Share, t, obj)
	results := b.results(n, t)
	if m.Effect == models.SpawnOne {
		b.spawn(b.event(Spawn, t, obj), Goroutine, t.function())
	} else {
		fn := t.function()
		fn.outs = t.outs[:max(0, len(t.outs)-1)]
		results = slices.Clone(results)
		copy(results, b.call(fn))
	}
	n.Until = len(b.Nodes) - 1
	return results
}

// GroupContext returns the context that joining the group v ends, or nil.
func (v *Value) GroupContext() *Value {
	if v.Kind == Unknown && len(v.Args) == 1 && v.Args[0].Kind == Derived && v.Args[0].Node.Model.Effect == models.GroupContext {
		return v.Args[0]
	}
	return nil
}

func (b *builder) permitEffect(t target, m models.Model) []*Value {
	obj := t.args[0].Solid()
	switch m.Effect {
	case models.Lock:
		return b.attempt(Lock, t, m, obj, func(*Node) {})
	case models.Unlock:
		b.event(Unlock, t, obj)
	case models.Release:
		b.event(Release, t, obj)
	case models.CondWait:
		b.arm(b.waitFor(t, 0), Wake, t.pos, obj)
	case models.Put:
		return b.attempt(Put, t, m, obj, func(n *Node) { b.put(n, t.args[1], t.args[2]) })
	case models.Delete:
		n := b.event(Delete, t, obj)
		n.Args = t.args[1:2]
		return b.results(n, t)
	case models.Count:
		n := b.event(Count, t, obj)
		n.Delta, n.Val, obj.volatile = sign(t.args[1]), t.args[1], true
		return b.results(n, t)
	case models.Acquire, models.Pace:
		if m.Has(models.MayRefuse) {
			return b.attempt(Acquire, t, m, obj, func(*Node) {})
		}
		w := b.waitFor(t, 0)
		b.arm(w, map[models.Effect]Op{models.Acquire: Acquire, models.Pace: Pace}[m.Effect], t.pos, obj)
		if t.args[1].Kind == Background {
			return []*Value{b.zero}
		}
		err := b.expire(w, t.args[1])
		return []*Value{b.outcome(w, sketch.Error, b.zero, err)}
	}
	return nil
}

// sign returns the direction of an amount that is added to a counter.
func sign(amount *Value) int {
	negative := amount.Kind == Const && (amount.Int < 0 || amount.Int == math.MaxUint32)
	negated := amount.Kind == Arith && amount.Args[0].Kind == Zero || amount.Kind == Unknown
	if negative || negated {
		return -1
	}
	return 1
}

func (b *builder) errorEffect(t target, m models.Model) []*Value {
	if m.Effect == models.Is {
		b.test(t)
		return []*Value{b.compare(is, t.args[0], t.args[1])}
	}
	failure := b.value(Failure, sketch.Error)
	failure.Pos, failure.Node = t.pos, b.event(Call, t, nil)
	for i, arg := range t.args {
		wraps := m.Effect == models.WrapError || m.Effect == models.Errorf && i > 0 && t.wraps&(1<<(i-1)) != 0
		if wraps && (arg.Class == sketch.Error || arg.Class == sketch.Slice || arg.Class == sketch.Interface) {
			failure.Args = append(failure.Args, arg)
		}
	}
	if m.Effect != models.WrapError {
		return []*Value{failure}
	}
	if slices.ContainsFunc(failure.Args, func(wrapped *Value) bool { return wrapped.Class == sketch.Slice }) {
		return []*Value{b.value(Unknown, sketch.Error, failure)}
	}
	return []*Value{b.wrapUnlessNil(failure)}
}

// test records a comparison, if it is with an error that stands for an expiry.
func (b *builder) test(t target) {
	for i, side := range t.args {
		if name := side.Sentinel(); name == models.Canceled || name == models.DeadlineExceeded || name == models.SocketDeadline {
			b.event(Test, t, t.args[1-i]).Val = side
			return
		}
	}
}

// wrapUnlessNil returns failure on the paths where it wraps something, and nil on the others.
func (b *builder) wrapUnlessNil(failure *Value) *Value {
	var failed []*Node
	for _, wrapped := range failure.Args {
		if len(b.at) > 0 {
			yes, no := b.split(wrapped, failure.Pos)
			failed, b.at = append(failed, yes...), no
		}
	}
	fine := b.at
	b.at = slices.Concat(failed, fine)
	switch {
	case len(fine) == 0:
		return failure
	case len(failed) == 0:
		return b.zero
	}
	return b.choose(sketch.Error, [][]*Node{failed, fine}, []*Value{failure, b.zero})
}
