// Package lifetime reads the three lifetimes off a graph of events: the wait,
// which an expiry ends; the result, which a signal declares; and the work, which
// holds contexts and permits until it returns. It is the rules' vocabulary.
package lifetime

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lower"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// Lineage returns the contexts whose end may end ctx, itself included.
// A request stands for its own context.
func Lineage(ctx *flow.Value) []*flow.Value {
	if ctx == nil {
		return nil
	}
	return ctx.Ancestors(parents)
}

func parents(ctx *flow.Value) []*flow.Value {
	if router := routerOf(ctx); router != nil {
		return append([]*flow.Value{router}, ctx.Alts()[1:]...)
	}
	switch ctx.Kind {
	case flow.Derived, flow.Related:
		return ctx.Args
	case flow.Choice, flow.Content, flow.Received:
		return slices.DeleteFunc(slices.Clone(ctx.Alts()), func(alt *flow.Value) bool { return alt == ctx || alt.Kind == flow.Zero })
	case flow.Field:
		if models.Of(ctx.Name).Effect == models.Ambient {
			return ctx.Args
		}
	case flow.Unknown, flow.Object:
		return slices.DeleteFunc(slices.Clone(ctx.Held()[1:]), func(v *flow.Value) bool { return v.Class != sketch.Context })
	case flow.Result:
		if ctx.Node.Model.Has(models.Bound) {
			return Given(ctx.Node)
		}
	}
	return nil
}

// Descends reports whether ctx may end because ancestor does.
func Descends(ctx, ancestor *flow.Value) bool {
	return slices.ContainsFunc(Lineage(ctx), ancestor.MayBe)
}

// OnBackground reports whether only what the graph derived can end ctx.
func OnBackground(ctx *flow.Value) bool {
	return !slices.ContainsFunc(Lineage(ctx), func(v *flow.Value) bool {
		inField := v.Kind == flow.Content && v.Args[0].Kind == flow.FieldAddr // which unseen code may have set
		return inField || v.Kind != flow.Background && len(parents(v)) == 0
	})
}

// Detached reports whether ctx descends from one that was cut loose on purpose.
func Detached(ctx *flow.Value) bool {
	return slices.ContainsFunc(Lineage(ctx), func(v *flow.Value) bool { return v.Kind == flow.Background && len(v.Args) > 0 })
}

// CanEnd reports whether anything can end ctx.
func CanEnd(ctx *flow.Value) bool {
	if ctx.Kind == flow.Derived || ctx.Kind == flow.Param {
		return true
	}
	return !OnBackground(ctx) || slices.ContainsFunc(Lineage(ctx), func(v *flow.Value) bool { return v.Kind == flow.Derived })
}

// Lifelong reports whether ctx is a service's or the program's own, kept in a field or package variable, and not
// in an item of a list or queue. Its end is a shutdown, and not one caller's giving up.
func Lifelong(ctx *flow.Value) bool {
	lineage := Lineage(ctx)
	isItem := func(v *flow.Value) bool { return v.Kind == flow.Received || v.Kind == flow.ElemAddr }
	isKept := func(v *flow.Value) bool {
		return v.Kind == flow.Content && !v.Args[0].Local() && !slices.ContainsFunc(v.Owners(), isItem)
	}
	return slices.ContainsFunc(lineage, isKept) && FromCaller(ctx) == nil && Limit(ctx) == nil
}

// Limit returns the event in sight that gives ctx a deadline, or nil.
func Limit(ctx *flow.Value) *flow.Node {
	for _, v := range Lineage(ctx) {
		if v.Kind == flow.Derived && v.Node.Model.Has(models.Timed) {
			return v.Node
		}
	}
	return nil
}

// FromCaller returns the parameter that ctx descends from, or nil.
func FromCaller(ctx *flow.Value) *flow.Value {
	for _, v := range Lineage(ctx) {
		if v.Kind == flow.Param && isContext(v) {
			return v
		}
	}
	return nil
}

func isContext(v *flow.Value) bool {
	return v.Class == sketch.Context || v.Kind == flow.Param && IsRequest(v) || routerOf(v) != nil
}

// IsPlainContext leaves out the structs that frameworks pass round, which only embed a context.
func IsPlainContext(v *flow.Value) bool {
	return isContext(v) && (v.Kind != flow.Param || v.Type() == "" || v.Type() == lower.Request)
}

// AtHand returns the context that the innermost of the graph's own functions round n was given, or nil.
func AtHand(n *flow.Node) *flow.Value {
	for f := n.Frame; f != nil; f = f.Caller {
		if i := slices.IndexFunc(f.Args, IsPlainContext); f.Own && i >= 0 {
			return f.Args[i]
		}
		if i := slices.IndexFunc(f.Args, IsRouter); f.Own && i >= 0 {
			return f.Args[i]
		}
	}
	return nil
}

// Given returns the contexts that a call gets, by themselves or bound to a request, command or the like.
func Given(call *flow.Node) []*flow.Value {
	var given []*flow.Value
	for _, arg := range call.Args {
		for _, alt := range arg.Alts() {
			madeEarlier := alt.Kind == flow.Result && alt.Class != sketch.Error && alt.Node.ID < call.ID
			if isContext(alt) || madeEarlier && alt.Node.Model.Has(models.Bound) && len(Given(alt.Node)) > 0 {
				given = append(given, arg)
				break
			}
		}
	}
	return given
}

// Passed is Given without the streams and commands that are already under way.
func Passed(call *flow.Node) []*flow.Value {
	return slices.DeleteFunc(Given(call), func(arg *flow.Value) bool {
		return !isContext(arg) && (arg == call.Args[0] || arg.Node == nil || !arg.Node.Model.Has(models.Carries))
	})
}

// Uses returns the contexts whose end n would notice.
func Uses(n *flow.Node) []*flow.Value {
	if ctx := n.Context(); ctx != nil && n.Noticed() {
		return []*flow.Value{ctx}
	}
	if n.Op != flow.Call || n.Model.Effect != models.None || n.Model.Has(models.Quiet|models.Carries) || n.CalleeHas(sketch.ReadsContext) {
		return nil
	}
	if n.Name == "" && GetsValue(n) {
		return nil
	}
	return Given(n)
}

// GetsValue reports whether a call has the form of a getter for something in a context.
func GetsValue(n *flow.Node) bool {
	isFixed := n.Name != "" || n.Obj != nil && n.Obj.Kind == flow.Content && n.Obj.Args[0].Kind == flow.Global
	return n.Op == flow.Call && isFixed && len(n.Args) == 1 && len(n.Results) == 1 && Failure(n) == nil
}

// Watches reports whether n would notice the end of ctx.
func Watches(n *flow.Node, ctx *flow.Value) bool {
	return slices.ContainsFunc(Uses(n), func(used *flow.Value) bool { return Descends(used, ctx) })
}

// MayWatch is Watches with the benefit of the doubt: n may also pass ctx on inside something else.
func MayWatch(n *flow.Node, ctx *flow.Value) bool {
	if Watches(n, ctx) {
		return true
	}
	if n.Op == flow.Spawn && n.Started.Mode == flow.AfterDone {
		return Descends(n.Obj, ctx)
	}
	if !Releases(n) {
		return false
	}
	return slices.ContainsFunc(append([]*flow.Value{n.Obj, n.Val}, n.Args...), func(operand *flow.Value) bool {
		return operand != nil && slices.ContainsFunc(operand.Held(), func(v *flow.Value) bool { return isContext(v) && Descends(v, ctx) })
	})
}

// Cancelled returns the contexts, made in sight, that n may end.
func Cancelled(n *flow.Node) []*flow.Value {
	var ended []*flow.Value
	switch {
	case n.Op == flow.Join && n.Obj.GroupContext() != nil:
		ended = append(ended, n.Obj.GroupContext())
	case (n.Op == flow.Cancel || n.Op == flow.Call) && n.Obj != nil:
		for _, fn := range n.Obj.Alts() {
			if fn.Kind == flow.CancelFunc {
				ended = append(ended, fn.Args[0])
			}
		}
	}
	return ended
}

// Cancels reports whether n may end ctx.
func Cancels(n *flow.Node, ctx *flow.Value) bool {
	return slices.ContainsFunc(Cancelled(n), func(ended *flow.Value) bool { return Descends(ctx, ended) })
}

// CertainLineage returns ctx and the contexts whose end is sure to end it.
func CertainLineage(ctx *flow.Value) []*flow.Value {
	return flow.Closure(ctx, func(v *flow.Value, add func(*flow.Value)) {
		if v.Kind == flow.Derived {
			add(v.Args[0])
		}
		if v.Kind == flow.Result && v.Class != sketch.Error && v.Node.Model.Has(models.Bound) {
			given := slices.DeleteFunc(Given(v.Node), func(arg *flow.Value) bool { return arg.Kind == flow.Result })
			if len(given) > 0 {
				add(given[len(given)-1])
			}
		}
	})
}

// Outlasts reports whether expired has a deadline of its own that its ancestor ctx does not.
func Outlasts(ctx, expired *flow.Value) bool {
	limit := Limit(expired)
	return limit != nil && Descends(expired, ctx) && !Descends(ctx, limit.Obj)
}

// IsAbsent reports whether n assumes that there is no context, or none that can end.
func IsAbsent(n *flow.Node, ctx *flow.Value) bool {
	return n.Op == flow.Assume && !n.Holds && (n.Obj == ctx || n.Obj.Kind == flow.Done && n.Obj.Args[0] == ctx)
}
