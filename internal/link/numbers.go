package link

import (
	"cmp"
	"go/token"
	"math"
	"slices"

	"github.com/cancellint/cancellint/internal/link/outline"
)

func (p *Program) number(n *Node) {
	switch n.Op {
	case outline.Number:
		a := Atom{Kind: Number, Node: n, N: n.Int}
		if n.Has(outline.HasUnit) {
			a.Units = 1
		}
		p.put(a)
	case outline.Setting:
		for _, a := range p.get(n.Base) {
			a.Node = n
			p.put(a)
		}
	default:
		p.arith(n)
	}
}

func (p *Program) arith(n *Node) {
	results := p.get(n.Args[0])
	for _, operand := range n.Args[1:] {
		var next set
		for _, y := range p.get(operand) {
			for _, x := range results {
				next.add(combine(n.Int, x, y))
			}
		}
		results = next
	}
	p.put(results...)
}

// maxUnits keeps a product that goes round a loop from making new atoms for ever.
const maxUnits = 2

func combine(op int64, x, y Atom) Atom {
	if x.Kind != Number || y.Kind != Number {
		return Atom{}
	}
	z := x
	if y.IsSetting() || !x.IsSetting() && x.Node.At.Line == 0 {
		z.Node = y.Node
	}
	z.Units = max(x.Units, y.Units)
	switch op {
	case int64(token.ADD):
		z.N = x.N + y.N
	case int64(token.SUB):
		z.N = x.N - y.N
	case int64(token.MUL):
		z.N, z.Units = saturated(float64(x.N)*float64(y.N)), min(x.Units+y.Units, maxUnits)
	case int64(token.QUO):
		if y.N == 0 {
			return Atom{}
		}
		z.N, z.Units = x.N/y.N, max(x.Units-y.Units, 0)
	case outline.Min:
		z.N = min(x.N, y.N)
	case outline.Max:
		z.N = max(x.N, y.N)
	default:
		return Atom{}
	}
	return z
}

func saturated(n float64) int64 {
	if math.Abs(n) >= math.MaxInt64 {
		return math.MaxInt64
	}
	return int64(n)
}

// Bounds returns the least and the greatest that a number may be, and whether those are known.
func Bounds(atoms []Atom) (least, greatest Atom, known bool) {
	if HasUnknown(atoms) {
		return Atom{}, Atom{}, false
	}
	bySize := func(a, b Atom) int { return cmp.Compare(a.N, b.N) }
	return slices.MinFunc(atoms, bySize), slices.MaxFunc(atoms, bySize), true
}
