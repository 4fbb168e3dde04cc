package deadlines

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// A registration is a call that adds a route or middleware to a router, or gives a server its handler.
type registration struct {
	models.Route
	call   *link.Node
	frame  *frame
	router *thing
	order  int
	origin *link.Node // the call that gives its path to the program's own helper, or nil
}

// A survey follows the code that sets up routers.
type survey struct {
	*walker
	leads   map[*link.Func]bool // to a registration
	visited map[*frame]bool
	seen    map[*link.Func]bool

	routes []*registration
	uses   map[*thing][]*registration
	groups map[*thing]*registration // the calls that make them
	count  int
	origin *link.Node
}

func (t *thing) top() *thing {
	for t.parent != nil {
		t = t.parent
	}
	return t
}

// routers returns what a call on a router is made on. One that the walk has lost stands for itself.
func (w *walker) routers(call *link.Node, f *frame) []*thing {
	if call.Base == nil && models.Owner(call.Name) == "" {
		return []*thing{w.thing(thingKey{kind: aRouter})} // http.DefaultServeMux
	}
	things, _ := w.eval(call.Base, f).all()
	things = slices.DeleteFunc(slices.Clone(things), func(t *thing) bool { return t.kind != aRouter })
	if len(things) == 0 {
		return []*thing{w.thing(thingKey{kind: aRouter, node: cmp.Or(call.Base, call), name: unknownText})}
	}
	return things
}

// madeRouter returns the router, or the group of routes, that a library's call gives.
func (w *walker) madeRouter(call *link.Node, f *frame) *value {
	route := models.RouteOf(call.Name)
	switch {
	case route.Action == models.Branches:
		var groups []*value
		for _, parent := range w.routers(call, f) {
			groups = append(groups, w.just(w.group(call, parent, f)))
		}
		return w.either(groups...)
	case models.IsRouter(models.Owner(call.Name)):
		return w.eval(call.Base, f)
	}
	return w.just(thingKey{kind: aRouter, node: call, site: f.site})
}

func (w *walker) group(call *link.Node, parent *thing, f *frame) thingKey {
	return thingKey{kind: aRouter, node: call, parent: parent, name: w.textAt(call, models.RouteOf(call.Name).Path, f)}
}

// textAt returns a call's argument, counted from 1, or "" for the position 0.
func (w *walker) textAt(call *link.Node, position int, f *frame) string {
	if position == 0 {
		return ""
	}
	return w.eval(call.Arg(position-1), f).words()
}

func isRegistration(n *link.Node) bool {
	return n.Op == outline.Call && (models.RouteOf(n.Name).Action != models.NoRoute || n.Model.Has(models.Listens))
}

// surveyRoutes walks down from the functions that lead to registrations and that nothing calls.
func (w *walker) surveyRoutes() *survey {
	s := &survey{
		walker: w, leads: map[*link.Func]bool{}, visited: map[*frame]bool{}, seen: map[*link.Func]bool{},
		uses: map[*thing][]*registration{}, groups: map[*thing]*registration{},
	}
	var found []*link.Func
	mark := func(fn *link.Func) {
		if !s.leads[fn] {
			s.leads[fn], found = true, append(found, fn)
		}
	}
	for _, fn := range w.Funcs {
		if slices.ContainsFunc(fn.Steps, isRegistration) {
			mark(fn)
		}
	}
	for i := 0; i < len(found); i++ {
		for _, call := range found[i].Callers() {
			mark(call.Func)
		}
	}
	w.begin(routesBudget)
	for _, fn := range found {
		if len(fn.Callers()) == 0 && !takesRouter(fn) {
			s.visit(w.general(fn))
		}
	}
	for _, fn := range slices.Backward(found) {
		if !s.seen[fn] && !fn.IsDispatcher {
			s.visit(w.general(fn))
		}
	}
	return s
}

// takesRouter reports whether a function may be one that a router calls back with a group.
func takesRouter(fn *link.Func) bool {
	return fn.Escapes() && len(fn.Params) == 1 && fn.Params[0].Class == outline.Interface
}

func (s *survey) visit(f *frame) {
	if s.visited[f] || s.active[f.fn] >= maxNesting {
		return
	}
	s.visited[f], s.seen[f.fn] = true, true
	s.active[f.fn]++
	for _, n := range f.fn.Steps {
		switch {
		case isRegistration(n):
			s.register(n, f)
		case slices.ContainsFunc(n.Targets, func(target *link.Func) bool { return s.leads[target] }):
			s.follow(n, f)
		}
	}
	s.active[f.fn]--
}

func (s *survey) follow(call *link.Node, f *frame) {
	isText := func(arg *link.Node) bool { return arg != nil && (arg.Op == outline.Text || arg.Op == outline.Joined) }
	isRouter := func(arg *link.Node) bool { return s.eval(arg, f).has(aRouter) }
	if s.origin == nil && slices.ContainsFunc(call.Args, isText) && !slices.ContainsFunc(call.Args, isRouter) {
		s.origin = call
		defer func() { s.origin = nil }()
	}
	callees, _ := s.callees(call, f)
	for _, c := range callees {
		if s.leads[c.fn] {
			s.visit(s.enter(c, call, f))
		}
	}
}

func (s *survey) register(call *link.Node, f *frame) {
	route := models.RouteOf(call.Name)
	if route.Action == models.NoRoute {
		return
	}
	for _, router := range s.routers(call, f) {
		s.count++
		r := &registration{Route: route, call: call, frame: f, router: router, order: s.count, origin: s.origin}
		switch route.Action {
		case models.Uses:
			isKnown := func(other *registration) bool { return other.call == call && s.layersOf(other)[0] == s.layersOf(r)[0] }
			if len(s.layersOf(r)) > 0 && !slices.ContainsFunc(s.uses[router], isKnown) {
				s.uses[router] = append(s.uses[router], r)
			}
		case models.Branches:
			group := s.group(call, router, f)
			s.groups[s.thing(group)] = r
			callees, _ := s.functionsOf(s.handlerOf(r), "")
			for _, c := range callees {
				s.visit(s.bind(c, []*value{s.just(group)}, nil))
			}
		default:
			s.routes = append(s.routes, r)
		}
	}
}

func (s *survey) handlerOf(r *registration) *value {
	if r.Handler != 0 {
		return s.eval(r.call.Arg(r.Handler-1), r.frame)
	}
	if layers := s.layersOf(r); r.Action == models.Handles && len(layers) > 0 {
		return layers[len(layers)-1].value
	}
	return nil
}

// layersOf returns the middleware that a call is given. For a route of gin's, the last is its handler.
func (s *survey) layersOf(r *registration) (layers []layer) {
	if r.Middleware == 0 || len(r.call.Args) < r.Middleware {
		return nil
	}
	l := layer{kind: wrapper, optional: r.Action == models.Uses && r.call.Region != 0}
	if models.IsGin(r.call.Name) {
		l.kind = ginHandler
	}
	return s.listed(r.call.Arg(r.Middleware-1), r.frame, l)
}

// listed returns a layer like l for each function in a list.
func (w *walker) listed(list *link.Node, f *frame, l layer) (layers []layer) {
	parts := []*link.Node{list}
	if list != nil && list.Op == outline.Either {
		parts = list.Args
	}
	for _, v := range w.evalAll(parts, f) {
		things, open := v.all()
		for _, t := range things {
			l.value = w.just(t.thingKey)
			layers = append(layers, l)
		}
		if l.value = nil; open && v != w.nothing() {
			layers = append(layers, l)
		}
	}
	return layers
}

// A way is how a request comes to a router or a route.
type way struct {
	verb, path string
	layers     []layer
}

// within returns the way from the top of a route's router to its handler.
func (s *survey) within(r *registration) (w way) {
	w.verb = cmp.Or(r.Verb, s.textAt(r.call, r.VerbArg, r.frame), s.laterVerb(r))
	w.path, w.layers = s.textAt(r.call, r.Path, r.frame), s.layersOf(r)
	if verb, path, ok := strings.Cut(w.path, " "); ok {
		w.verb, w.path = verb, strings.TrimSpace(path)
	}
	if r.Handler == 0 && len(w.layers) > 0 {
		w.layers = w.layers[:len(w.layers)-1]
	}
	before := r.order
	for router := r.router; router != nil; router = router.parent {
		var layers []layer
		made := s.groups[router]
		if made != nil {
			layers, w.verb = s.layersOf(made), cmp.Or(w.verb, s.textAt(made.call, made.VerbArg, made.frame))
		}
		for _, use := range s.uses[router] {
			if use.order < before || !models.IsGin(use.call.Name) {
				layers = append(layers, s.layersOf(use)...)
			}
		}
		if made != nil {
			before = made.order
		}
		w.path, w.layers = joinPaths(router.name, w.path), append(layers, w.layers...)
	}
	return w
}

// laterVerb returns the methods that a chain of calls gives a route after its handler, as gorilla's do.
func (s *survey) laterVerb(r *registration) string {
	for call := r.call; len(call.Users) > 0 && call.Users[0].Base == call; call = call.Users[0] {
		if next := call.Users[0]; models.RouteOf(next.Name).VerbArg != 0 && models.RouteOf(next.Name).Action == models.Branches {
			return s.textAt(next, 1, r.frame)
		}
	}
	return ""
}

func joinPaths(prefix, path string) string {
	if prefix == "" || path == "" {
		return prefix + path
	}
	if strings.HasPrefix(path, unknownText) {
		return strings.TrimSuffix(prefix, unknownText) + path
	}
	return strings.TrimSuffix(prefix, "/") + "/" + strings.TrimPrefix(path, "/")
}
