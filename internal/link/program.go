package link

import (
	"cmp"
	"iter"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// A Unit is the outline of a package, with where it lies.
type Unit struct {
	*outline.Package
	Dir    string // that the outline's file names start from
	Module string // its path
}

// A Program is some packages, linked.
type Program struct {
	Units []*Package
	Funcs []*Func

	whole   bool
	linked  map[string]*Package
	byName  map[string]*Func
	methods map[string][]*Func // by their type
	embeds  map[string][]embed
	stores  map[string][]*Node
	boxed   map[string][]string // the types that go into each interface
	models  map[string]*models.Model

	hasProgram        bool // for production, and not only a library
	limitsRemoteCalls bool // an interceptor of a gRPC client sets a timeout

	solver
	dispatchers    map[string]*Func
	bundles        map[*Node]*Func
	bundled        map[[2]*Func]bool
	places         map[string]*Node
	storesByObject map[string]map[*Node][]*Node
	escaped        map[string]bool    // types
	listeners      map[*Node]*Node    // by their servers
	namesakes      map[string][]*Func // methods, by their own name
	held           map[*Func]*Hold
	limitsRequests *bool
	traces         map[*inquiry]map[lead]*Use
}

// A Package is a unit in a program.
type Package struct {
	Unit
	Nodes   []Node // as the outline's values
	Purpose models.Purpose

	isLibrary bool // some of it is API
}

// A Func is a function or a function literal.
type Func struct {
	outline.Func
	Name     string
	Package  *Package
	Outer    *Func
	Literals []*Func
	Params   []*Node // nil where the link does not follow one
	Results  []*Node
	Steps    []*Node // its calls and waits, in order
	Entry    Entry
	Service  string // of a RemoteMethod: the name of its interface

	RegisteredAt *Node // of a Handler: the call that registers it by the user's model, or nil

	IsDispatcher bool // it stands for many functions, and only calls them

	In, Out   []*Edge
	callers   []*Node
	escapesAt *Node // where code outside the program gets hold of it
	reach     Reach
}

// A Node is a value of an outline, linked. A nil Node is a value of which nothing is known.
type Node struct {
	*outline.Value
	Name       string
	Model      *models.Model
	Base, Held *Node
	Args       []*Node
	Func       *Func
	Users      []*Node // of a context, a call or a parameter

	Targets    []*Func // of a call
	Unresolved bool    // it may go to code outside the program

	foreign  string // of a call through an interface: the library's method that it goes to
	step     int    // its index in Func.Steps
	dispatch *Node
	cell
}

type embed struct {
	field, typeName string
	isInterface     bool
}

// IsWhole reports whether no other code of the program's modules or workspace can call it.
func (p *Program) IsWhole() bool { return p.whole }

// Link links packages. They are the whole if no other code of their modules or workspace can call them.
func Link(units []Unit, whole bool) *Program {
	p := &Program{
		whole: whole, linked: map[string]*Package{}, byName: map[string]*Func{}, methods: map[string][]*Func{},
		embeds: map[string][]embed{}, stores: map[string][]*Node{}, boxed: map[string][]string{}, models: map[string]*models.Model{},
		dispatchers: map[string]*Func{}, bundles: map[*Node]*Func{}, bundled: map[[2]*Func]bool{},
		places: map[string]*Node{}, storesByObject: map[string]map[*Node][]*Node{},
		escaped: map[string]bool{}, traces: map[*inquiry]map[lead]*Use{},
	}
	p.watched = map[[2]*Node]bool{}
	units = slices.SortedStableFunc(slices.Values(units), func(a, b Unit) int { return cmp.Compare(a.Path, b.Path) })
	for _, unit := range units {
		pkg := &Package{Unit: unit, Nodes: make([]Node, len(unit.Values))}
		p.Units, p.linked[unit.Path] = append(p.Units, pkg), pkg
	}
	p.findPurposes()
	p.hasProgram = slices.ContainsFunc(p.Units, (*Package).isProgram)
	for _, pkg := range p.Units {
		p.add(pkg)
	}
	p.limitsRemoteCalls = slices.ContainsFunc(p.Funcs, limitsRemoteCalls)
	p.resolveCalls()
	p.findEdges()
	p.findEntries()
	p.spreadReach()
	return p
}

func (p *Program) add(pkg *Package) {
	unit := pkg.Unit
	funcs := make([]*Func, len(unit.Funcs))
	for i := 1; i < len(funcs); i++ {
		f := unit.Funcs[i]
		funcs[i] = &Func{Func: f, Name: unit.Names[f.Name], Package: pkg, Outer: funcs[f.Outer], Params: pkg.nodes(f.Params), Results: pkg.nodes(f.Results)}
		p.declare(funcs[i])
	}
	funcs[0] = &Func{Package: pkg} // holds what a declaration of a type says
	for i := 1; i < len(unit.Values); i++ {
		v, n := &unit.Values[i], &pkg.Nodes[i]
		n.Value, n.Name, n.Func = v, unit.Names[v.Name], funcs[v.Func]
		n.Base, n.Held, n.Args = pkg.node(v.Base), pkg.node(v.Held), pkg.nodes(v.Args)
		if n.Model = p.model(n); v.Op == outline.Closure {
			n.Targets = []*Func{funcs[v.Int]}
		}
	}
	for i := 1; i < len(pkg.Nodes); i++ {
		p.index(&pkg.Nodes[i])
	}
	for _, e := range unit.Embeds {
		owner := unit.Names[e.Owner]
		p.embeds[owner] = append(p.embeds[owner], embed{unit.Names[e.Field], unit.Names[e.Type], e.IsInterface})
	}
}

func (p *Program) declare(f *Func) {
	p.Funcs = append(p.Funcs, f)
	if f.Outer != nil {
		f.Outer.Literals = append(f.Outer.Literals, f)
		return
	}
	p.byName[f.Name] = f
	if owner := models.Owner(f.Name); owner != "" {
		p.methods[owner] = append(p.methods[owner], f)
	}
}

func (p *Program) index(n *Node) {
	for _, used := range append(slices.Clip(n.Args), n.Base) {
		if used != nil && (used.Class == outline.Context || used.Op == outline.Call || used.Op == outline.Param || used.Op == outline.Result) {
			used.Users = append(used.Users, n)
		}
	}
	switch n.Op {
	case outline.Call, outline.Wait:
		n.step, n.Func.Steps = len(n.Func.Steps), append(n.Func.Steps, n)
	case outline.Store:
		if !p.isSetUpForTests(n) {
			p.stores[n.Name] = append(p.stores[n.Name], n)
		}
	case outline.Box:
		if into := n.interfaceName(); !p.isStandIn(n) {
			p.boxed[into] = append(p.boxed[into], n.Name)
		}
	}
}

var noModel = new(models.Model)

func (p *Program) model(n *Node) *models.Model {
	switch {
	case n.Op != outline.Call:
		return noModel
	case n.Has(outline.Remote):
		return &models.RemoteCall
	}
	return p.modelOf(n.Name)
}

func (p *Program) modelOf(name string) *models.Model {
	model := p.models[name]
	if model == nil {
		model = new(models.Of(name))
		p.models[name] = model
	}
	return model
}

func (pkg *Package) node(ref outline.Ref) *Node {
	if ref == 0 {
		return nil
	}
	return &pkg.Nodes[ref]
}

func (pkg *Package) nodes(refs []outline.Ref) []*Node {
	if len(refs) == 0 {
		return nil
	}
	nodes := make([]*Node, len(refs))
	for i, ref := range refs {
		nodes[i] = pkg.node(ref)
	}
	return nodes
}

// All yields the package's nodes, each with its index.
func (pkg *Package) All() iter.Seq2[outline.Ref, *Node] {
	return func(yield func(outline.Ref, *Node) bool) {
		for i := 1; i < len(pkg.Nodes) && yield(outline.Ref(i), &pkg.Nodes[i]); i++ {
		}
	}
}

// Package returns the linked package with an import path, or nil.
func (p *Program) Package(path string) *Package { return p.linked[path] }

// Func returns the named function if line is 0, and otherwise the literal in it that starts on that line; or nil.
func (p *Program) Func(name string, line int) *Func {
	f := p.byName[name]
	if f == nil || line == 0 {
		return f
	}
	for work := slices.Clone(f.Literals); len(work) > 0; work = append(work[1:], work[0].Literals...) {
		if int(work[0].At.Line) == line {
			return work[0]
		}
	}
	return nil
}

// isLinked reports whether a name belongs to one of the program's packages.
func (p *Program) isLinked(name string) bool { return p.linked[models.PackageOf(name)] != nil }
