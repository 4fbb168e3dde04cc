package deadlines

import (
	"path"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// eval returns what a node is in a frame. A value that depends on itself is unknown.
func (w *walker) eval(n *link.Node, f *frame) *value {
	if n == nil || n.Class == outline.Error {
		return nil
	}
	if n.Op == outline.Load && n.Base == nil && n.Args == nil {
		return w.load(n, f) // the outline shares it between functions
	}
	f = w.home(n, f)
	v, known := f.values[n]
	if !known {
		if f.values == nil {
			f.values = map[*link.Node]*value{}
		}
		f.values[n] = nil
		v = w.compute(n, f)
		f.values[n] = v
	}
	return v
}

func (w *walker) evalAll(nodes []*link.Node, f *frame) []*value {
	values := make([]*value, len(nodes))
	for i, n := range nodes {
		values[i] = w.eval(n, f)
	}
	return values
}

func (w *walker) compute(n *link.Node, f *frame) *value {
	switch n.Op {
	case outline.Nil:
		return w.nothing()
	case outline.Param:
		return w.parameter(n, f)
	case outline.Receiver:
		return f.receiver
	case outline.Number, outline.Setting, outline.Environment, outline.Arith:
		return w.computeNumber(n, f)
	case outline.FromNow:
		return w.eval(n.Base, f)
	case outline.Text:
		return w.intern(valueKey{kind: aText, text: n.Name})
	case outline.Joined:
		return w.joined(n, f)
	case outline.Either:
		if n.Class == outline.Amount && n.Int != 0 {
			return w.carried(n, f)
		}
		return w.either(w.evalAll(n.Args, f)...)
	case outline.Closure:
		return w.just(thingKey{kind: aFunction, fn: n.Targets[0], frame: f})
	case outline.FuncRef, outline.Method:
		return w.function(n, f)
	case outline.Box:
		return w.box(n, f)
	case outline.Object:
		return w.just(thingKey{kind: aClient, node: n, frame: f})
	case outline.Literal:
		if n.Class == outline.Router {
			return w.just(thingKey{kind: aRouter, node: n, site: f.site})
		}
		return w.just(thingKey{kind: aLiteral, node: n, frame: f})
	case outline.Load:
		return w.field(w.eval(n.Arg(0), f), n)
	case outline.Call:
		return w.result(n, n, 0, f)
	case outline.Result:
		return w.result(n, n.Base, int(n.Int), f)
	}
	return nil
}

func (w *walker) parameter(n *link.Node, f *frame) *value {
	switch {
	case f.bound:
		return f.args[n.Int]
	case n.Class == outline.Context:
		return w.linkedContext(n)
	}
	var values []*value
	for _, call := range n.Func.Callers() {
		values = append(values, w.eval(call.Arg(int(n.Int)), nil))
	}
	if values == nil || n.Func.Escapes() || n.Func.Entry == link.API {
		values = append(values, nil)
	}
	return w.either(values...)
}

func (w *walker) joined(n *link.Node, f *frame) *value {
	var parts []string
	for _, part := range n.Args {
		parts = append(parts, w.eval(part, f).words())
	}
	if n.Name == "/" {
		return w.intern(valueKey{kind: aText, text: path.Join(parts...)})
	}
	return w.intern(valueKey{kind: aText, text: strings.Join(parts, n.Name)})
}

const serveHTTP = "ServeHTTP"

func (w *walker) function(n *link.Node, f *frame) *value {
	base, member := w.eval(n.Base, f), models.Member(n.Name)
	fn := w.Func(n.Name, 0)
	switch {
	case fn != nil:
		return w.just(thingKey{kind: aFunction, fn: fn, receiver: base})
	case member == serveHTTP && n.Op == outline.Method:
		return base
	case !n.Has(outline.Invoke):
		return w.just(thingKey{kind: aProduct, node: n})
	}
	callees, open := w.functionsOf(base, member)
	if open {
		return nil
	}
	var values []*value
	for _, c := range callees {
		values = append(values, w.just(thingKey{kind: aFunction, fn: c.fn, frame: c.outer, receiver: c.receiver}))
	}
	return w.either(values...)
}

func (w *walker) box(n *link.Node, f *frame) *value {
	if n.Base != nil && !w.IsOwn(n.Name) {
		return w.eval(n.Base, f) // a client, a router, or a function in an adapter such as http.HandlerFunc
	}
	return w.just(thingKey{kind: aConcrete, name: n.Name, receiver: w.eval(n.Base, f)})
}

// load returns what a field or package variable may hold, in whichever object.
func (w *walker) load(n *link.Node, f *frame) *value {
	for ; f != nil; f = f.outer {
		if f.receiver != nil && n.Name == outline.Self(models.Owner(f.fn.Name)) {
			return f.receiver
		}
	}
	if n.Class == outline.Context {
		return w.linkedContext(n)
	}
	if stores, _ := w.StoresTo(n.Name); n.Name == models.DefaultClient && stores == nil {
		return w.just(thingKey{kind: aClient, node: w.Values(n)[0].Node})
	}
	return w.stored(n.Name, true)
}

type storesKey struct {
	name         string
	withLiterals bool
}

func (w *walker) stored(name string, withLiterals bool) *value {
	key := storesKey{name, withLiterals}
	if v, known := w.fields[key]; known {
		return v
	}
	w.fields[key] = nil
	stores, open := w.StoresTo(name)
	var values []*value
	for _, store := range stores {
		if withLiterals || !w.inLiteral[store] {
			values = append(values, w.eval(store.Arg(0), nil))
		}
	}
	if withLiterals && (open || stores == nil) {
		values = append(values, nil)
	}
	w.fields[key] = w.either(values...)
	return w.fields[key]
}

// field returns what a load reads from an object: what its own literal gives it, or whatever may be assigned later.
func (w *walker) field(object *value, load *link.Node) *value {
	things, open := object.all()
	if open || object.has(aConcrete, aProduct) {
		return w.stored(load.Name, true)
	}
	values := []*value{w.stored(load.Name, false)}
	for _, t := range things {
		values = append(values, w.inLiteralOf(t, load.Name))
	}
	v := w.either(values...)
	if v == w.nothing() && load.Class == outline.Amount {
		return w.stored(load.Name, true) // it is zero, unless a decoder fills it in
	}
	return v
}

func (w *walker) inLiteralOf(t *thing, field string) *value {
	if t.kind != aLiteral {
		return nil
	}
	for _, store := range t.node.Args {
		if models.Member(store.Name) == models.Member(field) {
			return w.eval(store.Arg(0), t.frame)
		}
	}
	return w.nothing()
}

// result returns n, which is the ith result of a call.
func (w *walker) result(n, call *link.Node, i int, f *frame) *value {
	if call.Op != outline.Call {
		return nil
	}
	callees, elsewhere := w.callees(call, f)
	if len(callees) > maxThings {
		return nil
	}
	var values []*value
	for _, c := range callees {
		if i < len(c.fn.Results) && c.fn.Results[i] != nil {
			values = append(values, w.eval(c.fn.Results[i], w.enter(c, call, f)))
		} else {
			values = append(values, nil)
		}
	}
	if elsewhere || values == nil {
		values = append(values, w.product(n, call, f))
	}
	return w.either(values...)
}

// product returns n, which a call outside the program gives, if that has a bearing on time.
func (w *walker) product(n, call *link.Node, f *frame) *value {
	switch {
	case n.Class == outline.Context:
		return w.contextValue(w.madeContext(call, f))
	case n.Class == outline.Amount:
		return w.madeNumber(call, f)
	case n.Class == outline.Router, models.RouteOf(call.Name).Action == models.Branches:
		return w.madeRouter(call, f)
	case call.Model.Has(models.Carries):
		return w.eval(call.Arg(0), f) // a reader stands for what it reads
	case call.Model.Has(models.Opens) && call.Model.Has(models.Remote), call.IsCall(models.Derive):
		return w.just(thingKey{kind: aProduct, node: call})
	case n.Class == outline.Function, n.Class == outline.Interface && w.wrapped(call, f) != nil:
		return w.just(thingKey{kind: aProduct, node: call, frame: f})
	}
	return nil
}
