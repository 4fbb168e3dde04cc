package deadlines

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// serving is the state of the walk through the layers of one route.
type serving struct {
	rest     func(router *thing, ctx context) *step // gives the steps after the current layer
	passedOn int                                    // how often that has been asked for
	stripped string                                 // the prefixes that have been taken off the path on the way
}

// A layer is middleware, or a handler that leads to a router.
type layer struct {
	kind     layerKind
	value    *value
	router   *thing // that a handler leads to
	optional bool   // it is added under a condition
}

type layerKind uint8

const (
	wrapper     layerKind = iota // a function from the next handler to a handler
	interceptor                  // a function that is given the next handler with each call
	ginHandler                   // which runs the rest by calling Next, or by returning
	outerHandler
)

var requestScope = scope{live: true}

// through returns the steps of a request that goes through some layers, and then to last.
func (w *walker) through(layers []layer, ctx context, last func(context) *step) *step {
	type stage struct {
		depth int
		ctx   context
	}
	known := map[stage]*step{}
	var from func(depth int, ctx context) *step
	from = func(depth int, ctx context) *step {
		if s, ok := known[stage{depth, ctx}]; ok {
			return s
		}
		var s *step
		if depth == len(layers) {
			rest := w.rest
			w.rest = nil
			s, w.rest = last(ctx), rest
		} else {
			s = w.layer(layers[depth], ctx, func(inner context) *step { return from(depth+1, inner) })
		}
		if s = (step{kind: function, wraps: true}).holding(s); s != nil {
			s.gates = nil
		}
		known[stage{depth, ctx}] = s
		return s
	}
	return from(0, ctx)
}

func (w *walker) layer(l layer, ctx context, next func(context) *step) *step {
	outer, reached := w.rest, false
	defer func() { w.rest = outer }()
	w.rest = func(router *thing, inner context) *step {
		if router != l.router {
			return nil
		}
		if reached = true; l.optional {
			inner = w.weaker(ctx, inner)
		}
		return next(inner)
	}
	own := w.applied(l, ctx)
	if reached {
		return own
	}
	// The walk has not seen how the layer passes the request on.
	ctx.doubt = ctx.doubt || l.kind != ginHandler
	return step{}.holding(own, next(ctx))
}

func (w *walker) applied(l layer, ctx context) *step {
	if l.kind == outerHandler {
		return w.serve(l.value, ctx, requestScope, nil)
	}
	rest := w.just(thingKey{kind: theRest})
	callees, _ := w.functionsOf(l.value, "")
	ctx.isGin = l.kind == ginHandler
	switch {
	case l.value.has(aProduct):
		return w.libraryLayer(l.value.things[0], ctx, func(inner context) *step { return w.passToRest(nil, inner) })
	case callees == nil:
		return nil
	case l.kind != wrapper:
		return w.body(w.enterWith(callees[0], ctx, rest), requestScope)
	case len(callees[0].fn.Results) == 0:
		return nil
	}
	return w.serve(w.eval(callees[0].fn.Results[0], w.enterWith(callees[0], ctx, rest)), ctx, requestScope, nil)
}

func (w *walker) passToRest(router *thing, ctx context) *step {
	if w.passedOn++; w.rest == nil {
		return nil
	}
	return w.rest(router, ctx)
}

// passOn returns the step for a call by which a handler gives its request to another.
func (b *builder) passOn(n *link.Node, f *frame, in scope) (s *step, isRequest bool) {
	given := n.First(outline.Context)
	if given == nil && n.Name != "" {
		return nil, false
	}
	request := func() context {
		if b.request != nil {
			return *b.request
		}
		return b.eval(given, f).context()
	}
	switch {
	case n.Name == models.GinNext:
		return b.passToRest(nil, request()), true
	case models.Member(n.Name) == "SetRequest" && models.Unversioned(n.Name) == models.EchoSetRequest:
		b.request = new(b.eval(given, f).context())
		return nil, true
	case n.Name == "":
		base := b.eval(n.Base, f)
		isPlainRequest := given != nil && slices.Index(n.Args, given) == len(n.Args)-1 && len(n.Args) <= 2
		if !base.has(theRest, aRouter) && (!isPlainRequest || !b.isHandler(base)) {
			return nil, false
		}
		if given == nil {
			return b.serve(base, context{}, in, n), true // the interceptor of a stream
		}
	case models.Member(n.Name) != serveHTTP, isSlow(n), !n.Has(outline.Invoke) && !n.IsForeign():
		return nil, false
	}
	return b.serve(b.eval(n.Base, f), request(), in, n), true
}

// serve returns the steps of a handler. The call at, which may be nil, gives it the request or registers it.
func (w *walker) serve(handler *value, ctx context, in scope, at *link.Node) *step {
	things, open := handler.all()
	var ways []*step
	var callees []callee
	for _, t := range things {
		switch t.kind {
		case theRest:
			ways = append(ways, w.passToRest(nil, ctx))
		case aRouter:
			ways = append(ways, w.passToRest(t.top(), ctx))
		case aProduct:
			ways = append(ways, w.libraryHandler(t, ctx, in, at))
		default:
			some, lost := w.functionsOf(w.just(t.thingKey), serveHTTP)
			callees, open = append(callees, some...), open || lost
		}
	}
	if open && at != nil {
		if callees = w.withLinked(callees, at); at.Unresolved || callees == nil {
			ways = append(ways, unresolvedHandler(at))
		}
	}
	s := step{kind: choice, serves: true}
	if callees != nil {
		s.declares = ctx.limit.Effective()
	}
	for _, c := range callees {
		body := w.body(w.enterWith(c, ctx, nil), in)
		// A limit that middleware sets for a call of its own is not the request's.
		if own := body.opening(); s.declares == nil && own != nil && body.declares == nil && (!body.serves || !body.uses(own)) {
			s.declares = own
		}
		ways = append(ways, body)
	}
	return s.holding(ways...)
}

func unresolvedHandler(at *link.Node) *step {
	s := unresolvedCall(at, nil)
	s.name = "a handler"
	return s
}

func (w *walker) isHandler(v *value) bool {
	things, _ := v.all()
	return slices.ContainsFunc(things, func(t *thing) bool {
		switch t.kind {
		case aFunction:
			return t.fn.Role == outline.Handler
		case aConcrete:
			return w.Method(t.name, serveHTTP) != nil
		case aProduct:
			return t.frame != nil && w.wrapped(t.node, t.frame) != nil
		}
		return t.kind == aRouter || t.kind == theRest
	})
}

// wrapped returns the handler that a library's call is given, or nil.
func (w *walker) wrapped(call *link.Node, f *frame) *value {
	for _, arg := range call.Args {
		if arg == nil || arg.Class == outline.Context || arg.Class == outline.Amount {
			continue
		}
		if v := w.eval(arg, f); w.isHandler(v) {
			return v
		}
	}
	return nil
}

func (w *walker) libraryHandler(t *thing, ctx context, in scope, at *link.Node) *step {
	inner := w.wrapped(t.node, t.frame)
	if inner == nil {
		if models.PackageOf(t.node.Name) == "net/http" {
			return nil // it serves files, or a fixed answer
		}
		return unresolvedHandler(cmp.Or(at, t.node))
	}
	if t.node.Name == "" {
		// A library's middleware that is applied by a call.
		if made := w.eval(t.node.Base, t.frame); made.has(aProduct) {
			t = made.things[0]
		}
	}
	return w.libraryLayer(t, ctx, func(ctx context) *step { return w.serve(inner, ctx, in, at) })
}

// libraryLayer returns the steps of a library's middleware, which passes a request on as it is unless it is known to set a limit.
func (w *walker) libraryLayer(t *thing, ctx context, next func(context) *step) *step {
	maker := t.node
	if maker == nil {
		return next(ctx)
	}
	if maker.Name == models.StripPrefix {
		defer func(before string) { w.stripped = before }(w.stripped)
		w.stripped += w.eval(maker.Arg(0), t.frame).words()
	}
	timeout, known := models.TimeoutOf(maker.Name)
	if !known {
		ctx.doubt = ctx.doubt || strings.Contains(strings.ToLower(maker.Name), "timeout")
		return next(ctx)
	}
	length := w.eval(maker.First(outline.Amount), t.frame)
	if config := w.eval(maker.Arg(0), t.frame); timeout.Field != "" && config.has(aLiteral) {
		length = w.inLiteralOf(config.things[0], timeout.Field)
	}
	ctx = w.limited(ctx, maker, length)
	limits := []*Limit{ctx.limit}
	rest := next(ctx)
	if timeout.Abandons {
		rest = step{kind: abandon, name: maker.Callee(), at: maker.Place(), limits: limits}.holding(rest)
	}
	return step{}.holding(&step{kind: start, limits: limits}, rest)
}
