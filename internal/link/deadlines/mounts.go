package deadlines

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// A mount is a handler that leads to a router: that of a route, or that of a server.
type mount struct {
	route    *registration // or nil
	handler  *value
	stripped string
}

// routeEntries returns an entry point for each route, other than those that only lead to more routes.
func (w *walker) routeEntries() (entries []*Entry) {
	s := w.surveyRoutes()
	mounts, isMount := s.findMounts()
	type identity struct {
		name    string
		call    *link.Node
		handler *value
	}
	listed := map[identity]bool{}
	for _, r := range s.routes {
		if isMount[r] {
			continue
		}
		handler := s.handlerOf(r)
		for _, way := range s.waysTo(r, mounts, nil) {
			id := identity{strings.TrimSpace(way.verb + " " + cmp.Or(way.path, "/")), r.call, handler}
			if !listed[id] {
				listed[id], entries = true, append(entries, w.routeEntry(id.name, r, way, handler))
			}
		}
	}
	return entries
}

func (w *walker) routeEntry(name string, r *registration, way way, handler *value) *Entry {
	w.begin(entryBudget)
	root := w.through(way.layers, context{}, func(ctx context) *step {
		ctx.isGin = models.IsGin(r.call.Name)
		own := w.serve(handler, ctx, requestScope, r.call)
		if handler.has(aRouter) {
			return step{kind: choice}.holding(own, unresolvedHandler(r.call))
		}
		return own
	})
	return w.entry(&Entry{Name: name, Kind: Route, At: cmp.Or(r.origin, r.call).Place()}, root)
}

func (s *survey) findMounts() (mounts map[*thing][]mount, isMount map[*registration]bool) {
	mounts, isMount = map[*thing][]mount{}, map[*registration]bool{}
	hasRoutes := map[*thing]bool{}
	for _, r := range s.routes {
		hasRoutes[r.router.top()] = true
	}
	try := func(r *registration, handler *value) {
		s.begin(entryBudget)
		s.rest = func(router *thing, _ context) *step {
			m := mount{r, handler, s.stripped}
			if hasRoutes[router] && (r == nil || router != r.router.top()) && !slices.Contains(mounts[router], m) {
				mounts[router], isMount[r] = append(mounts[router], m), true
			}
			return nil
		}
		s.serve(handler, context{}, requestScope, nil)
		s.rest = nil
	}
	for _, r := range s.routes {
		try(r, s.handlerOf(r))
	}
	for _, handler := range s.serverHandlers() {
		try(nil, handler)
	}
	return mounts, isMount
}

func (s *survey) serverHandlers() (handlers []*value) {
	stores, _ := s.StoresTo(models.ServerHandler)
	for _, store := range stores {
		handlers = append(handlers, s.eval(store.Arg(0), nil))
	}
	for _, fn := range s.Funcs {
		for _, n := range fn.Steps {
			if n.Model.Has(models.Listens) && len(n.Args) > 0 && n.Args[len(n.Args)-1].Class == outline.Interface {
				handlers = append(handlers, s.eval(n.Args[len(n.Args)-1], nil))
			}
		}
	}
	return handlers
}

// waysTo returns the ways from a server to a route: one for each path under which it is served.
func (s *survey) waysTo(r *registration, mounts map[*thing][]mount, above []*thing) (ways []way) {
	own, router := s.within(r), r.router.top()
	if slices.Contains(above, router) {
		return nil
	}
	for _, m := range mounts[router] {
		outers := []way{{}}
		if m.route != nil {
			outers = s.waysTo(m.route, mounts, append(slices.Clip(above), router))
		}
		for _, outer := range outers {
			w := way{verb: cmp.Or(own.verb, outer.verb), path: joinPaths(s.prefix(m, outer), own.path)}
			w.layers = slices.Concat(outer.layers, []layer{{kind: outerHandler, value: m.handler, router: router}}, own.layers)
			ways = withWay(ways, w)
		}
	}
	if ways == nil {
		return []way{own}
	}
	return ways
}

// withWay adds a way, unless one differs from it only by a prefix that is not known. Then it keeps the one whose path is known.
func withWay(ways []way, w way) []way {
	known := func(w way) string { return strings.TrimLeft(w.path, unknownText+"/") }
	switch i := slices.IndexFunc(ways, func(other way) bool { return known(other) == known(w) }); {
	case i < 0:
		return append(ways, w)
	case len(w.path) < len(ways[i].path):
		ways[i] = w
	}
	return ways
}

// prefix returns what has been taken off a path by the time that a mount passes the request on.
func (s *survey) prefix(m mount, outer way) string {
	switch {
	case m.route == nil:
		return m.stripped
	case m.route.Action == models.Mounts:
		return outer.path
	}
	own := s.within(m.route).path
	return strings.TrimSuffix(outer.path, own) + m.stripped
}
