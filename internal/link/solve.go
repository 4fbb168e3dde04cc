package link

import (
	"go/token"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// A solver works out the atoms of the values that are asked for, and of those that they depend on, to a fixed point.
type solver struct {
	queue   []*Node
	current *Node
	watched map[[2]*Node]bool
	settled bool // every call has its targets
}

// A cell is what the solver keeps for a node.
type cell struct {
	atoms            set
	watchers         []*Node
	demanded, queued bool
}

var unknown = []Atom{{}}

// Values returns what n may be.
func (p *Program) Values(n *Node) []Atom {
	if n == nil {
		return unknown
	}
	p.demand(n)
	p.solve()
	return n.atoms
}

func (s *solver) demand(n *Node) {
	if !n.demanded {
		n.demanded = true
		s.wake(n)
	}
}

// wake has a node worked out again, if it is of interest.
func (s *solver) wake(n *Node) {
	if n != nil && n.demanded && !n.queued {
		n.queued, s.queue = true, append(s.queue, n)
	}
}

func (s *solver) notify(n *Node) {
	for _, watcher := range n.watchers {
		s.wake(watcher)
	}
}

// get returns what n is known to be so far, and has the current node worked out again when that changes.
func (s *solver) get(n *Node) []Atom {
	if n == nil {
		return unknown
	}
	s.demand(n)
	s.watch(n)
	return n.atoms
}

// fewWatchers is how many of a node's watchers are searched for in its list. Only the rest are in the solver's map.
const fewWatchers = 8

func (s *solver) watch(n *Node) {
	if slices.Contains(n.watchers[:min(len(n.watchers), fewWatchers)], s.current) {
		return
	}
	if len(n.watchers) >= fewWatchers {
		pair := [2]*Node{n, s.current}
		if s.watched[pair] {
			return
		}
		s.watched[pair] = true
	}
	n.watchers = append(n.watchers, s.current)
}

func (p *Program) solve() {
	for ; len(p.queue) > 0; p.queue = p.queue[1:] {
		p.current = p.queue[0]
		p.current.queued = false
		p.compute(p.current)
	}
	p.current = nil
}

// put adds atoms to the current node.
func (p *Program) put(atoms ...Atom) {
	n, before := p.current, len(p.current.atoms)
	changed := false
	for _, a := range atoms {
		switch i := n.atoms.index(&a); {
		case i >= 0:
			changed = n.atoms.merge(i, a) || changed
		case n.atoms.hasRoomFor(a):
			n.atoms = append(n.atoms, a)
		case a.Kind == Function && !p.settled:
			n.atoms.add(Atom{Kind: Function, Func: p.bundle(n, a.Func)})
		default:
			n.atoms.add(Atom{})
		}
	}
	if changed || len(n.atoms) > before {
		p.notify(n)
	}
}

func (p *Program) compute(n *Node) {
	switch n.Op {
	case opDispatch:
		p.dispatch(n.Base)
	case opEscape:
		p.escapeAll(n)
	case outline.Nil:
	case outline.Either:
		for _, alternative := range n.Args {
			p.put(p.get(alternative)...)
		}
	case outline.Param:
		p.parameter(n)
	case outline.Load:
		p.load(n)
	case outline.Call:
		p.result(n, n, 0)
	case outline.Result:
		p.result(n, n.Base, int(n.Int))
	case outline.Number, outline.Setting, outline.Arith:
		p.number(n)
	case outline.Object:
		p.put(Atom{Kind: Object, Node: n})
	case outline.Box:
		p.box(n)
	case outline.Closure:
		p.put(Atom{Kind: Function, Func: n.Targets[0]})
	case outline.FuncRef, outline.Method:
		p.functionValue(n)
	default:
		p.put(unknown...)
	}
}

func (p *Program) parameter(n *Node) {
	f := n.Func
	for _, call := range f.callers {
		if !call.leavesEmpty(n) {
			p.put(p.get(call.Arg(int(n.Int)))...)
		}
	}
	isUncalled := p.settled && len(f.callers) == 0
	switch {
	case n.Class == outline.Context && (isUncalled || p.isOpen(f) || f.Entry == RemoteMethod):
		p.put(givenContext(n))
	case isUncalled || p.isOpen(f):
		p.put(unknown...)
	}
}

// isOpen reports whether code outside the program may call f.
func (p *Program) isOpen(f *Func) bool {
	return f.escapesAt != nil || f.Entry == API || !p.whole && f.Exported && !f.Package.IsMain
}

func (p *Program) load(n *Node) {
	if n.Name == models.DefaultClient {
		p.put(Atom{Kind: Object, Node: defaultClient})
	}
	if n.Base != nil {
		p.fieldOfObject(n)
		return
	}
	for _, store := range p.stores[n.Name] {
		p.put(p.get(store.Arg(0))...)
	}
	isUnset := p.settled && len(p.stores[n.Name]) == 0
	if n.Name != models.DefaultClient && (isUnset || p.isOpenPlace(n.Name)) {
		p.put(unknown...)
	}
}

// isOpenPlace reports whether code outside the program may set a field or package variable.
func (p *Program) isOpenPlace(name string) bool {
	pkg := p.linked[models.PackageOf(name)]
	if pkg == nil {
		return true
	}
	return token.IsExported(models.Member(name)) && !pkg.IsMain && (!p.whole || pkg.isLibrary)
}

// result works out n, which is the ith result of a call.
func (p *Program) result(n, call *Node, i int) {
	if n.Class == outline.Context {
		p.put(p.contextsFrom(call, i)...)
		return
	}
	if call.dispatch != nil {
		p.get(call.dispatch)
	}
	for _, target := range call.Targets {
		p.put(p.get(at(target.Results, i))...)
	}
	switch {
	case !call.Unresolved:
	case n.Class == outline.Error:
		p.failure(call)
	default:
		p.put(unknown...)
	}
}

// failure works out how a call outside the program reports that its context has ended.
func (p *Program) failure(call *Node) {
	switch {
	case call.IsCall(models.Errorf, models.WrapError):
		for _, arg := range call.Args {
			if slices.ContainsFunc(p.get(arg), func(a Atom) bool { return a.Kind == Failure }) {
				p.put(Atom{Kind: Failure, Node: call, Wrapped: true})
			}
		}
	case call.IsCall(models.Err):
		p.put(Atom{Kind: Failure, Node: call})
	case call.Model.Has(models.Remote) && call.First(outline.Context) != nil && call.Model.Fails <= models.Wrapped:
		p.put(Atom{Kind: Failure, Node: call, Wrapped: call.Model.Fails == models.Wrapped})
	}
}

func (p *Program) box(n *Node) {
	if p.isLinked(n.Name) || n.Base == nil || n.Base.Class >= outline.Router {
		p.put(Atom{Kind: Concrete, Type: n.Name})
		return
	}
	p.put(p.get(n.Base)...) // a client, or a function that an adapter such as http.HandlerFunc calls
}
