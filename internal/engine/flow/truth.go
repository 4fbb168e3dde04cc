package flow

import (
	"go/token"
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// A Truth says whether a value is other than zero: true, or not nil.
type Truth int8

// The truths.
const (
	No    Truth = -1
	Maybe Truth = 0
	Yes   Truth = 1
)

func truthOf(b bool) Truth {
	if b {
		return Yes
	}
	return No
}

// A fact is what one path has learnt of a value.
type fact struct {
	of    *Value
	is    *Value // of a Choice
	truth Truth
	ended bool // of a context or a closed channel
	stale bool // is was made in an earlier pass of a loop
}

// A view is what is known just after a node: from the nodes that dominate it,
// and from the facts of one path to it.
type view struct {
	at    *Node
	facts []fact
}

func (w view) fact(v *Value) fact {
	for _, f := range w.facts {
		if f.of == v {
			return f
		}
	}
	return fact{}
}

// chosen returns the value that the Choice c took, or nil.
func (w view) chosen(c *Value) *Value {
	if f := w.fact(c); f.is != nil {
		return f.is
	}
	if c.looping {
		return nil
	}
	if len(c.defs) > 64 {
		return c.chosenAbove(w.at)
	}
	for i, def := range c.defs {
		if def.Dominates(w.at) {
			return c.Args[i]
		}
	}
	return nil
}

// chosenAbove returns the value, or nil, that c takes at the last dominator of n which is older than it.
func (c *Value) chosenAbove(n *Node) *Value {
	if n = n.above(c.born); n.ID >= c.born && n.idom != nil {
		n = n.idom
	}
	for _, set := range n.sets {
		if set.of == c {
			return set.is
		}
	}
	return nil
}

// Value returns what v is known to be.
func (w view) Value(v *Value) *Value {
	for hops := 0; v.Kind == Choice && hops < 16; hops++ {
		next := w.chosen(v)
		if next == nil {
			break
		}
		v = next
	}
	return v
}

// Truth returns whether v is known to be other than zero.
func (w view) Truth(v *Value) Truth { return w.truth(v, 8) }

func (w view) truth(v *Value, depth int) Truth {
	switch v.Kind {
	case Zero:
		return No
	case Const, Global, Object, FieldAddr, ElemAddr, Channel, Func, Failure, Background, Derived, CancelFunc, ContextErr, Timer, Ticks, Stopper:
		return Yes
	case Not:
		return -w.truth(v.Args[0], depth)
	}
	if v.nonzero || v.Sentinel() != "" {
		return Yes
	}
	known := w.fact(v)
	if known.truth != Maybe || known.stale || depth == 0 {
		return known.truth
	}
	truth := Maybe
	if !v.mutable {
		truth = w.settled(v)
	}
	if truth == Maybe {
		truth = w.workedOut(v, depth-1)
	}
	if truth == Maybe && len(v.peers) > 0 {
		truth = w.follows(v)
	}
	return truth
}

// settled returns what a test that every way here takes has found v to be.
func (w view) settled(v *Value) Truth {
	for _, test := range v.recentTests() {
		if test.Op == Assume && test.Dominates(w.at) {
			return truthOf(test.Holds || test.Obj != v)
		}
	}
	return Maybe
}

// workedOut returns what follows from the values that v is made of.
func (w view) workedOut(v *Value, depth int) Truth {
	switch v.Kind {
	case Choice:
		return w.choiceTruth(v, depth)
	case Compare:
		return w.compare(v, depth)
	}
	if other := implied(v); other != nil && w.truth(other, depth) == No {
		return No
	}
	if err := failureOf(v); err != nil && w.truth(err, depth) == No {
		return Yes
	}
	return Maybe
}

// recentTests bounds the cost of asking about a value that is tested very often.
func (v *Value) recentTests() []*Node { return v.tests[max(0, len(v.tests)-32):] }

func (w view) choiceTruth(c *Value, depth int) Truth {
	if alt := w.chosen(c); alt != nil {
		return w.truth(alt, depth)
	}
	if c.looping && c.defs[0].Next[0].Loop.open || len(c.defs) > 8 || depth < 5 {
		return Maybe
	}
	first := view{at: c.defs[0]}.truth(c.Args[0], depth-1)
	for i := 1; i < len(c.defs) && first != Maybe; i++ {
		if c.Args[i] != c && (view{at: c.defs[i]}).truth(c.Args[i], depth-1) != first {
			return Maybe
		}
	}
	return first
}

func (w view) compare(c *Value, depth int) Truth {
	x, y := c.Args[0], c.Args[1]
	if c.Int != int64(token.LSS) {
		if tx, ty := w.truth(x, depth), w.truth(y, depth); tx*ty < 0 {
			return No
		}
	}
	staleX, staleY := w.fact(x).stale, w.fact(y).stale
	x, y = w.Value(x), w.Value(y)
	if i := slices.IndexFunc(c.twins, func(twin *Value) bool { return twin.Args[0] == x && twin.Args[1] == y }); i >= 0 && !staleX && !staleY {
		return w.truth(c.twins[i], depth)
	}
	m, constX := x.Constant()
	n, constY := y.Constant()
	switch {
	case constX && constY && c.Int == int64(token.LSS):
		return truthOf(m < n)
	case constX && constY:
		return truthOf(m == n)
	case x == y && !staleX && !staleY:
		return truthOf(c.Int != int64(token.LSS))
	case c.Int == int64(token.LSS):
		return Maybe
	case isChildAndParent(c.Int, x, y) && !staleX && !staleY:
		return No
	case y.body != nil && x.Kind != Choice:
		return No // only the dispatch of a call compares functions
	case y.Sentinel() != "":
		return matches(x, y, c.Int == is)
	case x.Sentinel() != "" && c.Int != is:
		return matches(y, x, false)
	}
	return Maybe
}

// matches compares an error with a sentinel, through its wrapping if unwrap is set.
func matches(err, sentinel *Value, unwrap bool) Truth {
	switch {
	case err == sentinel:
		return Yes
	case err.Sentinel() != "", err.Kind == ContextErr && err.Int == 0 && !strings.HasPrefix(sentinel.Sentinel(), "context."):
		return No
	case err.Kind != Failure, err.Name != "":
		return Maybe
	case !unwrap:
		return No
	}
	verdict := No
	for _, wrapped := range err.Args {
		verdict = max(verdict, matches(wrapped, sentinel, true))
	}
	return verdict
}

// Ended reports whether the context is known to have ended, or the channel to be closed.
func (w view) Ended(v *Value) bool {
	for {
		if w.fact(v).ended {
			return true
		}
		for _, test := range v.recentTests() {
			if test.Op != Assume && test.Dominates(w.at) {
				return true
			}
		}
		next := w.Value(v)
		if next == v && (v.Kind == Derived || v.Kind == Done) {
			next = v.Args[0]
		}
		if next == v || w.fact(v).stale {
			return false
		}
		v = next
	}
}

// atom strips a condition to the value whose truth decides it.
func atom(cond *Value) (v *Value, same bool) {
	for same = true; cond.Kind == Not; same = !same {
		cond = cond.Args[0]
	}
	return cond, same
}

func (b *builder) compare(op int64, x, y *Value) *Value {
	if op != int64(token.LSS) && (x.Kind == Zero || y.Kind == Zero) {
		if x.Kind == Zero {
			x = y
		}
		return b.intern(identity{kind: Not, x: x}, sketch.Bool)
	}
	c := b.intern(identity{kind: Compare, n: op, x: x, y: y}, sketch.Bool)
	b.relateEnds(c)
	if x.Kind == Choice && !x.looping && y.Sentinel() != "" && c.twins == nil {
		for _, alt := range x.Args {
			if twin := b.interned[identity{kind: Compare, n: op, x: alt, y: y}]; twin != nil {
				c.twins = append(c.twins, twin)
			}
		}
	}
	return c
}

// AssumesFailure reports whether n is the outcome of a test on which an error is not nil.
// That includes finding it to be of some type.
func (n *Node) AssumesFailure() bool {
	if n.Op != Assume || !n.Holds {
		return false
	}
	if other := implied(n.Obj); other != nil && n.Obj.Kind != Compare {
		return other.Class == sketch.Error
	}
	return n.Obj.Class == sketch.Error
}

// AssumesNil reports whether n is the outcome of a test on which v is nil.
func (n *Node) AssumesNil(v *Value) bool { return n.Op == Assume && !n.Holds && n.Obj.MayBe(v) }

// AssumesNothingCame reports whether n is the outcome of a test on which a receive got nil, or found its channel closed.
func (n *Node) AssumesNothingCame(recv *Node) bool {
	return n.Op == Assume && !n.Holds && (n.Obj == recv.Val || n.Obj.Kind == Found && slices.Contains(n.Obj.Args, recv.Val))
}
