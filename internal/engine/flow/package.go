package flow

import (
	"errors"
	"fmt"
	"go/types"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/catalog"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/finding/report"
)

// The steps spent on building one graph are bounded, and so are those spent on searching it; a very large function has more.
// A step is one look at an event; making one, or following a path to one, takes several.
const (
	baseWork           = 40_000_000
	workPerInstruction = 1000
	costOfEvent        = 200
	costOfPath         = 40
)

var errTooMuchWork = errors.New("too much work")

func (g *Graph) spend(steps int) {
	if g.work += steps; g.work > g.maxWork {
		panic(errTooMuchWork)
	}
}

// Visit counts a look at n towards the limit on work.
func (n *Node) Visit() { n.Graph().spend(1) }

// A Package builds the graphs of one package's functions.
type Package struct {
	catalog  *catalog.Catalog
	graphs   map[*catalog.Func]*Graph // that were asked for by name
	events   map[string]census
	signals  map[string][]*Node
	settings map[string][]*Node
	Gaps     []report.Gap
}

// A census is the events at one home.
type census struct {
	events []*Node
	all    bool
}

// New surveys a catalog, and returns its Package.
func New(c *catalog.Catalog) *Package {
	p := &Package{catalog: c, graphs: map[*catalog.Func]*Graph{}, events: map[string]census{}, signals: map[string][]*Node{}, settings: map[string][]*Node{}}
	c.Survey(p.guard)
	return p
}

// Summary returns the fact that importers need, or nil.
func (p *Package) Summary() *sketch.Summary { return p.catalog.Summary(p.guard) }

// Inspect calls check with the graph of each function in which a defect can show, callees first.
// A helper that is just a part of its caller is checked there, unless it proves too much to unfold or is also used as a value.
func (p *Package) Inspect(check func(*Graph)) {
	checked := map[*catalog.Func]bool{}
	inspect := func(f *catalog.Func) {
		p.guard(f, func() {
			g := p.graphs[f]
			if g == nil {
				g = p.build(f)
			}
			if g.Func == nil {
				panic(errTooMuchWork) // to untangle its gotos
			}
			g.work = 0
			check(g)
			for _, part := range g.parts {
				checked[part] = true
			}
		})
	}
	roots := p.catalog.Roots()
	for _, f := range roots {
		if f.Host() == nil {
			inspect(f)
		}
	}
	for _, f := range slices.Backward(roots) {
		if f.Host() != nil && (!checked[f] || !p.catalog.IsOnlyCalled(f)) {
			inspect(f)
		}
	}
}

// Release frees the graphs and sketches. One that is asked for later is made again.
func (p *Package) Release() {
	clear(p.graphs)
	clear(p.events)
	clear(p.signals)
	clear(p.settings)
	p.catalog.Release()
}

func (p *Package) build(f *catalog.Func) *Graph {
	if f.TooLarge() {
		panic(errTooMuchWork)
	}
	fn := p.catalog.Sketch(f)
	if fn == nil {
		return &Graph{Package: p}
	}
	return build(p, f, fn)
}

// guard keeps a failure on one function from reaching the others.
func (p *Package) guard(f *catalog.Func, work func()) {
	defer func() {
		isNoted := func(gap report.Gap) bool {
			return gap.Func == models.Readable(f.Name) && gap.Pos == f.Pos() && gap.Panic != ""
		}
		if cause := recover(); cause != nil && !slices.ContainsFunc(p.Gaps, isNoted) {
			gap := report.Gap{Pos: f.Pos(), Func: models.Readable(f.Name)}
			if cause != errTooMuchWork {
				gap.Panic = fmt.Sprintf("%v\n%s", cause, debug.Stack())
			}
			p.Gaps = append(p.Gaps, gap)
		}
	}()
	work()
}

// maxUsers bounds the functions that a question about one field looks into.
const maxUsers = 40

// Users returns the graphs of the functions that mention a field, package
// variable or function, and whether no other code can.
func (p *Package) Users(name string) (graphs []*Graph, all bool) {
	users, all := p.catalog.Users(name)
	if len(users) > maxUsers {
		return nil, false
	}
	for _, f := range users {
		g := p.graphOf(f)
		graphs, all = append(graphs, g), all && g.Func != nil
	}
	return graphs, all
}

// Signals returns the sends on the channel at home, and its closes, in the functions that do those by its name.
// It serves where the channel has too many users for Events.
func (p *Package) Signals(home string) []*Node {
	found, ok := p.signals[home]
	if !ok {
		found = p.findSignals(home)
		p.signals[home] = found
	}
	return found
}

func (p *Package) findSignals(home string) (signals []*Node) {
	signallers := p.catalog.Signallers(home)
	if len(signallers) > maxUsers {
		return nil
	}
	for _, f := range signallers {
		for _, n := range p.graphOf(f).Nodes {
			if (n.Op == Close || n.Op == Send) && n.Obj.LivesAt(home) {
				signals = append(signals, n)
			}
		}
	}
	return signals
}

// Settings returns all the stores of the functions that set the field or variable at home, or a field of it.
// Unlike Events, it serves however many functions read it.
func (p *Package) Settings(home string) []*Node {
	found, ok := p.settings[home]
	if !ok {
		for _, f := range p.catalog.Setters(home) {
			found = append(found, p.graphOf(f).All(Store)...)
		}
		p.settings[home] = found
	}
	return slices.Clip(found)
}

// Callee returns the graph of the package's own function that a call was not unfolded into, or nil.
func (p *Package) Callee(call *Node) *Graph {
	if f := p.catalog.Lookup(call.Name); f != nil && f.Pos().IsValid() && f.IsSmall() {
		if g := p.graphOf(f); g.Func != nil {
			return g
		}
	}
	return nil
}

// Graph returns the graph of the named function, or nil if its code is not known.
func (p *Package) Graph(name string) *Graph {
	if f := p.catalog.Lookup(name); f != nil {
		if g := p.graphOf(f); g.Func != nil {
			return g
		}
	}
	return nil
}

func (p *Package) graphOf(f *catalog.Func) *Graph {
	g := p.graphs[f]
	if g == nil {
		g = p.build(f)
		p.graphs[f] = g
	}
	g.work = 0
	return g
}

// Events returns the events anywhere in the package that act on what lives at
// home, and whether there can be no others.
func (p *Package) Events(home string) (events []*Node, all bool) {
	found, ok := p.events[home]
	if !ok {
		found.events, found.all = p.findEvents(home)
		p.events[home] = found
	}
	return slices.Clip(found.events), found.all
}

func (p *Package) findEvents(home string) (events []*Node, all bool) {
	whole := strings.TrimSuffix(home, "[]")
	graphs, all := p.Users(whole)
	for i := 0; i < len(graphs); i++ {
		for _, n := range graphs[i].Nodes {
			switch {
			case n.Op == Assume || n.Op == Read:
			case n.Home() == home, n.Op != Store && n.Obj.LivesAt(home):
				events = append(events, n)
			case whole != home && n.Op == Call && slices.ContainsFunc(n.Args, func(v *Value) bool { return v.Class != sketch.Pointer && v.LivesAt(whole) }):
				all = false // an iterator, a copy or the like gives out its elements
			case n.Op == Wait && len(n.Arms) > 0, n.Op == Defer, n.Op == Delete, n.Op == Return && !n.Ends(), n.Op == Store && n.Obj.Kind == Object:
			case n.Op == Call && n.Model.Has(models.Quiet), n.Name != "" && n.Op != Call && n.Op != Spawn:
			case n.Op == Spawn && n.Started.Seen():
			case n.Op == Return && n.Task.Mode == Main && slices.ContainsFunc(n.Args, func(v *Value) bool { return v.LivesAt(home) }):
				callers, complete := p.Users(graphs[i].Func.Name)
				for _, caller := range callers {
					switch {
					case slices.Contains(graphs, caller):
					case len(graphs) < maxUsers:
						graphs = append(graphs, caller)
					default:
						complete = false
					}
				}
				all = all && complete
			case n.Val.LivesAt(home) || slices.ContainsFunc(n.Args, func(v *Value) bool { return v.LivesAt(home) }):
				all = false
			}
		}
	}
	return events, all
}

// Reaches reports whether one function of the package is, or may lead to, another.
func (p *Package) Reaches(caller, callee string) bool { return p.catalog.Reaches(caller, callee) }

// Object returns the field, variable or function of this name, if the package mentions it.
func (p *Package) Object(name string) types.Object { return p.catalog.Object(name) }
