package link

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// guess sends a call whose receiver is not known to every type that the program puts in its interface.
// That would say nothing of use about a library's interface, such as io.Reader.
func (p *Program) guess(call *Node) {
	if call.Name != "" && p.isLinked(call.interfaceName()) {
		if f := p.dispatcher(call); f != nil {
			p.connect(call, f)
			return
		}
	}
	p.leaveUnresolved(call)
}

// dispatcher returns a function that calls a method of every type in an interface, or nil if there is none.
// All the calls of the method share it, so that a wide interface costs the sum of its calls and types, not their product.
func (p *Program) dispatcher(call *Node) *Func {
	into, member := call.interfaceName(), models.Member(call.Name)
	f, known := p.dispatchers[into+"."+member]
	if known {
		return f
	}
	for _, typeName := range slices.Compact(slices.Sorted(slices.Values(p.boxed[into]))) {
		target := p.promoted(typeName, member, maxEmbedding)
		if target == nil {
			continue
		}
		if f == nil {
			f = p.newDispatcher(target)
		}
		p.forward(f, target)
	}
	p.dispatchers[into+"."+member] = f
	return f
}

// bundle returns a dispatcher that stands for the functions that a value has no room for, and adds one to them.
func (p *Program) bundle(value *Node, target *Func) *Func {
	f := p.bundles[value]
	if f == nil {
		f = p.newDispatcher(target)
		p.bundles[value] = f
	}
	if pair := [2]*Func{f, target}; f != target && !p.bundled[pair] {
		p.bundled[pair] = true
		p.forward(f, target)
	}
	return f
}

// maxResults bounds the results that a dispatcher passes on.
const maxResults = 4

func (p *Program) newDispatcher(like *Func) *Func {
	f := &Func{Func: outline.Func{Role: like.Role}, Name: like.Name, Package: like.Package, IsDispatcher: true}
	for range maxResults {
		f.Results = append(f.Results, f.node(outline.Value{Op: outline.Either}))
	}
	p.Funcs = append(p.Funcs, f)
	return f
}

func (f *Func) node(v outline.Value) *Node { return &Node{Value: &v, Func: f, Model: noModel} }

// forward makes the dispatcher f pass its arguments to target, and give its results.
func (p *Program) forward(f, target *Func) {
	for i, param := range target.Params {
		if i == len(f.Params) {
			f.Params = append(f.Params, nil)
		}
		if param != nil && f.Params[i] == nil {
			f.Params[i] = f.node(outline.Value{Op: outline.Param, Class: param.Class, Flags: param.Flags & outline.Carrier, Int: int64(i)})
		}
	}
	call := f.node(outline.Value{Op: outline.Call, Flags: outline.Fails | outline.Escalates})
	call.Name, call.Args = target.Name, slices.Clone(f.Params)
	p.index(call)
	p.connect(call, target)
	for i, result := range f.Results {
		result.Args = append(result.Args, at(target.Results, i))
		p.wake(result)
	}
}

// Callees returns the program's own functions that a call may go to, with each dispatcher replaced by what it stands for.
func (n *Node) Callees() (funcs []*Func) {
	seen := map[*Func]bool{}
	for work := slices.Clone(n.Targets); len(work) > 0; work = work[1:] {
		f := work[0]
		switch {
		case seen[f]:
		case f.IsDispatcher:
			for _, step := range f.Steps {
				work = append(work, step.Targets...)
			}
		default:
			funcs = append(funcs, f)
		}
		seen[f] = true
	}
	return funcs
}
