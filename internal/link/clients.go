package link

import (
	"slices"

	"cmp"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// defaultClient is the object behind http.DefaultClient, http.Get and the like.
var defaultClient = &Node{Value: &outline.Value{Op: outline.Object}, Name: models.HTTPClient, Model: noModel, Func: &Func{}}

// Stores returns what may set a field of a client or server.
func (p *Program) Stores(object *Node, field string) []*Node {
	byObject, ok := p.storesByObject[field]
	if !ok {
		byObject = map[*Node][]*Node{}
		for _, store := range p.stores[field] {
			for _, a := range p.Values(store.Base) {
				byObject[a.Node] = append(byObject[a.Node], store)
			}
		}
		p.storesByObject[field] = byObject
	}
	return byObject[object]
}

// fieldOfObject works out a field of a client or server, from the literal that makes it.
func (p *Program) fieldOfObject(load *Node) {
	for _, a := range p.get(load.Base) {
		if a.Kind != Object {
			p.put(unknown...)
		}
		for _, store := range p.stores[load.Name] {
			if store.Base == a.Node || store.Base == load.Base {
				p.put(p.get(store.Arg(0))...)
			}
		}
	}
}

// A ClientLimit is what limits a call, apart from its context.
type ClientLimit struct {
	Timeouts []*Node // the stores that give its client a timeout
	Lacking  bool    // it may be made by a client that has none
	Unknown  bool    // it may be made by a client that is out of sight
}

// None reports whether nothing but its context can limit the call.
func (l ClientLimit) None() bool { return l.Timeouts == nil && !l.Unknown }

// ClientLimit returns what limits a call to another process, apart from its context.
func (p *Program) ClientLimit(call *Node) (limit ClientLimit) {
	clients := []Atom{{Kind: Object, Node: defaultClient}}
	switch {
	case call.Model.IsDeclaredSlow():
		return ClientLimit{Lacking: true}
	case call.Has(outline.Remote) && p.limitsRemoteCalls:
		return ClientLimit{Unknown: true}
	case call.Base.is(outline.Client) || call.Has(outline.Invoke) && !call.Has(outline.Remote):
		clients = p.Values(call.Base)
	case models.HasOwnLimits(models.Owner(call.Name)):
		clients = unknown
	case models.PackageOf(call.Name) != "net/http":
		return ClientLimit{Lacking: true, Unknown: call.First(outline.Amount) != nil && call.Model.Has(models.Opens)}
	}
	limit.Unknown = len(clients) == 0
	for _, client := range clients {
		if client.Kind != Object {
			limit.Unknown = true
			continue
		}
		timeouts := slices.Concat(p.Stores(client.Node, models.ClientTimeout), p.Stores(client.Node, models.DialerTimeout))
		limit.Timeouts, limit.Lacking = append(limit.Timeouts, timeouts...), limit.Lacking || timeouts == nil
		limit.Unknown = limit.Unknown || p.mayLimitByTransport(client.Node)
	}
	return limit
}

// limitsRemoteCalls reports whether f is, or installs, an interceptor that gives the calls of a gRPC client a timeout.
func limitsRemoteCalls(f *Func) bool {
	return !f.servesTests() && slices.ContainsFunc(f.Steps, func(call *Node) bool {
		return f.Intercepts && call.Model.Has(models.Timed) || models.LimitsEveryCall(call.Name)
	})
}

func (p *Program) mayLimitByTransport(client *Node) bool {
	for _, store := range p.Stores(client, models.ClientTransport) {
		for _, transport := range p.Values(store.Arg(0)) {
			if transport.Kind != Object || p.Stores(transport.Node, models.ResponseTimeout) != nil {
				return true
			}
		}
	}
	return false
}

// MaySet reports whether anything may set a field of a client or server, also through a value that the link has lost.
func (p *Program) MaySet(object *Node, field string) bool {
	return p.Stores(object, field) != nil || p.Stores(nil, field) != nil
}

// Listener returns a call by which a server takes connections, or nil.
func (p *Program) Listener(server *Node) *Node {
	if p.listeners == nil {
		p.listeners = map[*Node]*Node{}
		for _, f := range p.Funcs {
			for _, call := range f.Steps {
				if !call.Model.Has(models.Listens) {
					continue
				}
				for _, a := range p.Values(call.Base) {
					p.listeners[a.Node] = cmp.Or(p.listeners[a.Node], call)
				}
			}
		}
	}
	return p.listeners[server]
}

// ServesOnlyProfiler reports whether a server, or a call that makes one, serves the default mux while that has only the profiler's routes.
func (p *Program) ServesOnlyProfiler(server *Node) bool {
	isNil := func(arg *Node) bool { return arg != nil && arg.Op == outline.Nil }
	switch {
	case server.Op == outline.Call && !slices.ContainsFunc(server.Args, isNil):
		return false
	case server.Op == outline.Object && slices.ContainsFunc(p.Stores(server, models.ServerHandler), func(store *Node) bool { return !isNil(store.Arg(0)) }):
		return false
	}
	profiles := func(pkg *Package) bool { return slices.Contains(pkg.Imports, models.Profiler) }
	routes := func(pkg *Package) bool { return pkg.RoutesByDefault && pkg.Purpose == models.Production }
	if own := server.Func.Package; profiles(own) {
		return !own.RoutesByDefault
	}
	return slices.ContainsFunc(p.Units, profiles) && !slices.ContainsFunc(p.Units, routes)
}

// IsOptionalAside reports whether a call is in a goroutine that is started by an if with no else.
func (n *Node) IsOptionalAside() bool {
	start := n
	if f := n.Func; f.Outer != nil && len(f.In) == 1 {
		start = f.In[0].Site
	}
	arm := start.arm()
	if arm == nil || !start.Has(outline.Go) {
		return false
	}
	isSibling := func(other outline.Region) bool { return other.Parent == arm.Parent }
	regions := start.Func.Package.Regions
	first := slices.IndexFunc(regions, isSibling)
	return !arm.Leaves && !slices.ContainsFunc(regions[first+1:], isSibling)
}
