package link

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// Operations of nodes that the link adds, so that the solver does its chores when their inputs change.
const (
	opDispatch outline.Op = 100 + iota // finds the targets of the call Base
	opEscape                           // lets Args go, at Base, to code outside the program
)

func (p *Program) chore(op outline.Op, base *Node, args ...*Node) *Node {
	n := &Node{Value: &outline.Value{Op: op}, Base: base, Args: args}
	p.demand(n)
	return n
}

// resolveCalls finds the targets of every call.
func (p *Program) resolveCalls() {
	var invokes []*Node
	for _, pkg := range p.Units {
		for _, n := range pkg.All() {
			switch {
			case n.Op == outline.Store && !p.isLinked(n.Name):
				p.letGo(n, n.Args)
			case n.Op != outline.Call:
			case n.Model.Has(models.Declared):
				p.leaveUnresolved(n) // the user's word wins over the code
			case n.Has(outline.Remote) && p.isWrappedByHand(n):
				n.Model, n.dispatch, invokes = noModel, p.chore(opDispatch, n), append(invokes, n)
			case n.Name == "" || n.Has(outline.Invoke) && n.Model.Effect == models.None && !n.Has(outline.Remote):
				n.dispatch, invokes = p.chore(opDispatch, n), append(invokes, n)
			case p.byName[n.Name] != nil && n.Model.Effect == models.None:
				p.connect(n, p.byName[n.Name])
			default:
				p.leaveUnresolved(n)
			}
		}
	}
	p.solve()
	// A value that nothing is seen to make comes by reflection, or from a caller out of sight.
	for _, call := range invokes {
		if len(call.Targets) == 0 && !call.Unresolved {
			p.guess(call)
		}
	}
	p.solve()
	p.settled = true
}

// isWrappedByHand reports whether a call that looks like one of a generated client goes to the program's own wrapper, which may add a limit.
func (p *Program) isWrappedByHand(call *Node) bool {
	types := p.boxed[call.interfaceName()]
	if len(types) == 0 {
		return false
	}
	f := p.promoted(types[0], models.Member(call.Name), maxEmbedding)
	return f != nil && !f.Generated && p.isLinked(call.interfaceName())
}

func (p *Program) connect(call *Node, f *Func) {
	if slices.Contains(call.Targets, f) {
		return
	}
	call.Targets = append(call.Targets, f)
	if !f.isOnlyTestedBy(call) {
		f.callers = append(f.callers, call)
	}
	p.changed(call, f)
}

// changed wakes what depends on the targets of a call, or on the callers of a function. Either may be nil.
func (p *Program) changed(call *Node, f *Func) {
	if call != nil && call.dispatch != nil {
		p.notify(call.dispatch)
	}
	if f != nil {
		for _, param := range f.Params {
			p.wake(param)
		}
	}
}

func (p *Program) leaveUnresolved(call *Node) {
	if !call.Unresolved {
		call.Unresolved = true
		p.changed(call, nil)
		p.letGo(call, call.Args)
	}
}

func (p *Program) dispatch(call *Node) {
	if call.Name == "" {
		for _, a := range p.get(call.Base) {
			if a.Kind == Function {
				p.connect(call, a.Func)
			} else {
				p.leaveUnresolved(call)
			}
		}
		return
	}
	p.methodsOf(call.Base, models.Member(call.Name), maxEmbedding, func(f *Func, foreign string) {
		switch {
		case f != nil:
			p.connect(call, f)
		case foreign == "":
			p.guess(call)
		default:
			if model := p.modelOf(foreign); *call.Model == (models.Model{}) {
				call.Model, call.foreign = model, foreign
			}
			p.leaveUnresolved(call)
		}
	})
}

// maxEmbedding bounds the embedded fields through which a method is looked for.
const maxEmbedding = 4

// methodsOf calls found with each method of a value: the program's own, or the name of another, or neither if the value is unknown.
func (p *Program) methodsOf(value *Node, member string, depth int, found func(f *Func, foreign string)) {
	for _, a := range p.get(value) {
		switch a.Kind {
		case Function:
			found(a.Func, "")
		case Object:
			found(nil, a.Node.Name+"."+member)
		case Concrete:
			p.methodOfType(a.Type, member, depth, found)
		default:
			found(nil, "")
		}
	}
}

func (p *Program) methodOfType(typeName, member string, depth int, found func(f *Func, foreign string)) {
	name := typeName + "." + member
	if !p.isLinked(typeName) {
		found(nil, name)
		return
	}
	if f := p.promoted(typeName, member, depth); f != nil {
		found(f, "")
		return
	}
	for _, e := range p.embeds[typeName] {
		switch {
		case depth == 0:
			found(nil, "")
		case e.isInterface:
			p.methodsOf(p.place(e.field), member, depth-1, found)
		default:
			p.methodOfType(e.typeName, member, depth-1, found)
		}
	}
}

// promoted returns the method of a type, or of a struct that it embeds, or nil.
func (p *Program) promoted(typeName, member string, depth int) *Func {
	if f := p.byName[typeName+"."+member]; f != nil || depth == 0 {
		return f
	}
	for _, e := range p.embeds[typeName] {
		if f := p.promoted(e.typeName, member, depth-1); f != nil {
			return f
		}
	}
	return nil
}

// place returns a node that reads a field or package variable.
func (p *Program) place(name string) *Node {
	n := p.places[name]
	if n == nil {
		n = &Node{Value: &outline.Value{Op: outline.Load}, Name: name, Model: noModel}
		p.places[name] = n
	}
	return n
}

func (p *Program) functionValue(n *Node) {
	if !n.Has(outline.Invoke) {
		p.putFunction(p.byName[n.Name], "")
		return
	}
	p.methodsOf(n.Base, models.Member(n.Name), maxEmbedding, p.putFunction)
}

func (p *Program) putFunction(f *Func, _ string) {
	if f == nil {
		p.put(unknown...)
		return
	}
	p.put(Atom{Kind: Function, Func: f})
}
