package flow

import (
	"go/token"
	"math"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// maxPeers bounds the earlier tests of a value that one test is related to. Past it, a path has an Unrelated doubt.
const maxPeers = 8

// A history is the latest tests of one value, or of its length.
type history struct {
	tests []*Value
	last  int // the ID that the next node had at the latest
}

// relate gives a condition its peers: the earlier tests of the same value, which may decide it.
func (b *builder) relate(cond *Value, fractional bool) {
	test, _ := atom(cond)
	c := claimOf(test)
	if !c.isUnderstood(test, fractional) {
		return
	}
	test.peers = nil
	for _, side := range [...]*Value{c.of, c.less} {
		if side == nil {
			continue
		}
		h := b.histories[side.measured()]
		if side.mutable && side.measured().mayHaveChanged(side.Class, h.last) {
			h.tests = nil
		}
		h.tests = slices.DeleteFunc(slices.Clone(h.tests), func(earlier *Value) bool { return earlier == test })
		h.tests = h.tests[max(0, len(h.tests)-maxPeers):]
		test.peers = append(test.peers, h.tests...)
		b.histories[side.measured()] = history{append(h.tests, test), len(b.Nodes)}
	}
}

// measured returns what v is the length of, or else v.
func (v *Value) measured() *Value {
	if v.Kind == Len && v.Int == 0 {
		return v.Args[0]
	}
	return v
}

// A claim is what a test says if it is true: that the difference of two values, of which
// the second may be absent, lies in a range or outside it.
type claim struct {
	of, less *Value
	lo, hi   int64
	outside  bool
}

const unbounded = math.MaxInt64

func claimOf(test *Value) claim {
	if test.Kind != Compare {
		return claim{of: test, outside: true}
	}
	x, y := test.Args[0], test.Args[1]
	m, constX := x.Constant()
	n, constY := y.Constant()
	switch ordered := test.Int == int64(token.LSS); {
	case ordered && constY:
		return claim{of: x, lo: -unbounded, hi: max(n, -unbounded) - 1}
	case ordered && constX:
		return claim{of: y, lo: min(m, unbounded-1) + 1, hi: unbounded}
	case ordered:
		return claim{of: x, less: y, lo: -unbounded, hi: -1}
	case constY:
		return claim{of: x, lo: n, hi: n}
	case constX:
		return claim{of: y, lo: m, hi: m}
	}
	return claim{of: x, less: y}
}

// isUnderstood reports whether reasoning about whole numbers holds for the test that makes the claim.
func (c claim) isUnderstood(test *Value, fractional bool) bool {
	if _, constant := c.of.Constant(); constant || c.of.selects != nil {
		return false
	}
	switch c.of.Class {
	case sketch.Int, sketch.Duration:
		signOnly := test.Kind != Compare || slices.ContainsFunc(test.Args, func(v *Value) bool { return v.Kind == Zero })
		return !fractional || signOnly
	case sketch.String:
		return c.lo == c.hi // a constant is known only by its hash
	}
	return test.Kind != Compare && (c.of.Class == sketch.Slice || c.of.Class == sketch.Map)
}

// A span is the numbers from lo to hi, save some.
type span struct {
	lo, hi int64
	save   []int64
}

func spanOf(c claim) span {
	if c.of.Kind == Len && c.less == nil {
		return span{hi: unbounded}
	}
	return span{lo: -unbounded, hi: unbounded}
}

// given returns what is left of s once a claim has turned out true or false.
func (s span) given(c claim, truth Truth) span {
	switch {
	case (truth == Yes) != c.outside:
		s.lo, s.hi = max(s.lo, c.lo), min(s.hi, c.hi)
	case c.lo == c.hi:
		s.save = append(slices.Clip(s.save), c.lo)
	case c.lo == -unbounded:
		s.lo = max(s.lo, c.hi+1)
	default:
		s.hi = min(s.hi, c.lo-1)
	}
	return s
}

func (s span) isEmpty() bool {
	for s.lo < s.hi && slices.Contains(s.save, s.lo) {
		s.lo++
	}
	return s.lo > s.hi || slices.Contains(s.save, s.lo)
}

// verdict returns what is known of a claim about a number in s.
func (s span) verdict(c claim) Truth {
	switch {
	case s.given(c, Yes).isEmpty():
		return No
	case s.given(c, No).isEmpty():
		return Yes
	}
	return Maybe
}

// follows returns what the outcomes of its peers say of a test.
func (w view) follows(test *Value) Truth {
	if test.Kind == Compare && endOf(test) != nil {
		return w.endFollows(test)
	}
	asked := claimOf(test)
	s, nonzero := spanOf(asked), claim{outside: true}
	for _, peer := range test.peers {
		truth := w.outcome(peer)
		if truth == Maybe {
			continue
		}
		switch c := claimOf(peer); {
		case c.of == asked.of && c.less == asked.less:
			s = s.given(c, truth)
		case c.of == asked.less && c.less == asked.of:
			s = s.given(claim{lo: -c.hi, hi: -c.lo}, truth)
		case c.less == nil && asked.less == nil:
			if filled := acrossLength(c, truth, asked.of); filled != Maybe {
				s = s.given(nonzero, filled)
			}
		}
	}
	return s.verdict(asked)
}

// acrossLength returns whether v is other than zero, given a claim about its length or about what it is the length of.
func acrossLength(c claim, truth Truth, v *Value) Truth {
	nonzero := spanOf(c).given(c, truth).verdict(claim{outside: true})
	lengthIsKnown := c.of.Kind == Len
	if v.measured().Class == sketch.String || (nonzero == Yes) == lengthIsKnown {
		return nonzero
	}
	return Maybe // an empty slice or map may be nil, or not
}

// outcome returns which way a peer has gone.
func (w view) outcome(peer *Value) Truth {
	settled := w.settled(peer)
	if peer.mutable && settled != Maybe {
		return Maybe // whoever tests memory again, though every way here has decided it, expects a change
	}
	if settled != Maybe {
		return settled
	}
	return w.fact(peer).truth
}

// implied returns a value that cannot be zero if the atom v is true, or nil.
func implied(v *Value) *Value {
	switch v.Kind {
	case Compare:
		for i, side := range v.Args {
			if v.Int != int64(token.LSS) && (side.Kind == Const || side.Sentinel() != "") {
				return v.Args[1-i]
			}
		}
	case Found:
		if v.Int == asserted {
			return v.Args[0]
		}
	case Result:
		if v.rejectsNil {
			return sortedBy(v.Node)
		}
	}
	return nil
}
