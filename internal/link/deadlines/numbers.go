package deadlines

import (
	"cmp"
	"go/token"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// A number is a count or a duration. A setting counts as its default, and is not known if it has none.
type number struct {
	least, most int64
	known       bool
	setting     string
	at          *link.Node // where it is written
}

func (w *walker) numberValue(n number) *value { return w.intern(valueKey{kind: aNumber, number: n}) }

func (w *walker) exactly(n int64) *value {
	return w.numberValue(number{least: n, most: n, known: true})
}

func (v *value) amount() (n number, known bool) {
	if v == nil {
		return number{}, false
	}
	return v.number, v.number.known
}

func (w *walker) computeNumber(n *link.Node, f *frame) *value {
	switch {
	case n.Op == outline.Number && n.At.Line == 0:
		return w.exactly(n.Int)
	case n.Op == outline.Number:
		return w.numberValue(number{least: n.Int, most: n.Int, known: true, at: n})
	case n.Op == outline.Setting:
		return w.setting(n, n.Name, w.eval(n.Base, f))
	case n.Op == outline.Environment && n.Class == outline.Amount:
		return w.setting(n, "$"+w.eval(n.Base, f).words(), w.eval(n.Arg(0), f))
	case n.Op == outline.Environment:
		return nil
	}
	result := w.eval(n.Args[0], f)
	for _, operand := range n.Args[1:] {
		result = w.combine(n.Int, result, w.eval(operand, f))
	}
	return result
}

func (w *walker) setting(at *link.Node, name string, fallback *value) *value {
	n, _ := fallback.amount()
	n.setting, n.at = name, cmp.Or(n.at, at)
	return w.numberValue(n)
}

// madeNumber returns the number that a call outside the program gives.
func (w *walker) madeNumber(call *link.Node, f *frame) *value {
	first := w.eval(call.Arg(0), f)
	n, known := first.amount()
	switch {
	case call.Model.Has(models.StaysBelow) && known:
		n.least = 0
		return w.numberValue(n)
	case first != nil && first.kind == aText && strings.Contains(models.Member(call.Name), "Duration"):
		return w.setting(call, first.text, nil) // a library for configuration looks it up
	}
	return nil
}

func (w *walker) combine(op int64, a, b *value) *value {
	x, knowsX := a.amount()
	y, knowsY := b.amount()
	z := number{known: true, setting: cmp.Or(x.setting, y.setting), at: cmp.Or(x.at, y.at)}
	switch {
	case op == outline.Min && knowsX != knowsY:
		z.most = max(x.most, y.most)
	case (!knowsX || !knowsY) && z.setting != "" && a != nil && b != nil:
		z.known = false
	case !knowsX || !knowsY, x.least < 0 || y.least < 0:
		return nil
	case op == outline.Min:
		z.least, z.most = min(x.least, y.least), min(x.most, y.most)
	case op == outline.Max:
		z.least, z.most = max(x.least, y.least), max(x.most, y.most)
	case op == int64(token.ADD):
		z.least, z.most = min(x.least+y.least, int64(longest)), min(x.most+y.most, int64(longest))
	case op == int64(token.SUB):
		z.least, z.most = x.least-y.most, x.most-y.least
	case op == int64(token.MUL):
		z.least, z.most = product(x.least, y.least), product(x.most, y.most)
	case op == int64(token.QUO) && y.least > 0:
		z.least, z.most = x.least/y.most, x.most/y.least
	case op == int64(token.SHL) && y.most < 62:
		z.least, z.most = product(x.least, 1<<y.least), product(x.most, 1<<y.most)
	default:
		return nil
	}
	return w.numberValue(z)
}

// eitherNumber takes the numbers that stand beside a setting for its default.
func (w *walker) eitherNumber(values []*value) *value {
	var all number
	for _, v := range values {
		n, known := v.amount()
		all.setting = cmp.Or(all.setting, n.setting)
		switch {
		case !known && n.setting == "":
			return nil
		case !known:
		case !all.known:
			all.least, all.most, all.at, all.known = n.least, n.most, n.at, true
		case n.most > all.most:
			all.least, all.most, all.at = min(all.least, n.least), n.most, n.at
		default:
			all.least = min(all.least, n.least)
		}
	}
	if all.setting != "" && all.most == 0 {
		all.known = false // the zero only stands for "not set"
	}
	return w.numberValue(all)
}

// maxPasses bounds the passes through which a variable is followed until it stops changing.
const maxPasses = 40

// carried returns a variable that a loop assigns, such as its counter or a pause that doubles, in the passes that f stands for.
func (w *walker) carried(n *link.Node, f *frame) *value {
	around, p := f, passes{n.Int, 0, -1}
	for g := f; g.around != nil; g = g.around {
		if g.passes.line == n.Int {
			around, p = g.around, g.passes
			break
		}
	}
	first := w.eval(n.Arg(0), around)
	switch {
	case len(n.Args) == 1 || p.last == 0:
		return first
	case n.Base != nil && p.last > 0:
		return w.combine(int64(token.ADD), first, w.numberValue(number{least: p.first, most: p.last, known: true}))
	case p.first == p.last:
		return w.eval(n.Arg(1), w.during(around, passes{n.Int, p.first - 1, p.first - 1}))
	}
	values := []*value{first}
	for i := int64(1); i <= maxPasses; i++ {
		v := w.eval(n, w.during(around, passes{n.Int, i, i}))
		isSteady := v == nil || v == values[len(values)-1]
		if values = append(values, v); isSteady || i == p.last {
			return w.either(values...)
		}
	}
	return nil
}
