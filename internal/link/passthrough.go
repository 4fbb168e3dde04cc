package link

import (
	"slices"

	"github.com/cancellint/cancellint/internal/link/outline"
)

// A passage follows a context that the program's own function gives back to the
// argument of one call. A helper such as WithLogger(ctx) has many callers, and
// none of them may get another's deadline from it.
type passage struct {
	*Program
	steps int
	open  []calledValue // the choices that are being followed
}

// maxPassage bounds the values that one passage looks at. Beyond it, a value is what any caller makes it.
const maxPassage = 200

// An invocation is one call of a function, made during another.
type invocation struct {
	call   *Node
	target *Func
	outer  *invocation
}

type calledValue struct {
	*Node
	*invocation
}

// contextsFrom returns the contexts that a call gives as its ith result.
func (p *Program) contextsFrom(call *Node, i int) []Atom {
	return (&passage{Program: p}).made(call, i, nil)
}

func (p *passage) results(call *Node, i int, in *invocation) (contexts set) {
	for _, target := range call.Targets {
		for _, a := range p.contexts(at(target.Results, i), &invocation{call, target, in}) {
			contexts.add(a)
		}
	}
	return contexts
}

func (p *passage) contexts(ctx *Node, in *invocation) []Atom {
	if p.steps++; ctx == nil || in == nil || ctx.Func != in.target || p.steps > maxPassage {
		return p.get(ctx)
	}
	switch ctx.Op {
	case outline.Param:
		return p.contexts(in.call.Arg(int(ctx.Int)), in.outer)
	case outline.Either:
		return p.alternatives(ctx, in)
	case outline.Call:
		return p.made(ctx, 0, in)
	case outline.Result:
		return p.made(ctx.Base, int(ctx.Int), in)
	}
	return p.get(ctx)
}

func (p *passage) alternatives(either *Node, in *invocation) (contexts set) {
	key := calledValue{either, in}
	if slices.Contains(p.open, key) {
		return nil // a loop has come round
	}
	p.open = append(p.open, key)
	defer func() { p.open = p.open[:len(p.open)-1] }()
	for _, alternative := range either.Args {
		for _, a := range p.contexts(alternative, in) {
			contexts.add(a)
		}
	}
	return contexts
}

func (p *passage) made(call *Node, i int, in *invocation) []Atom {
	if call.dispatch != nil {
		p.get(call.dispatch)
	}
	contexts := p.results(call, i, in)
	if !call.Unresolved {
		return contexts
	}
	return append(contexts, p.madeContext(call, func(parent *Node) []Atom { return p.contexts(parent, in) })...)
}
