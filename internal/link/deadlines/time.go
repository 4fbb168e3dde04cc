package deadlines

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/cancellint/cancellint/internal/link"
)

// A Time is how long something takes at worst.
type Time struct {
	Known time.Duration // all of it if it is Bounded, and otherwise what its bounded parts add up to
	Certainty
}

// A Certainty says whether a time has a bound.
type Certainty uint8

// The certainties, from best to worst.
const (
	Bounded   Certainty = iota
	Unknown             // it rests on something that could not be worked out
	Unbounded           // nothing limits it
)

var (
	unknownTime = Time{Certainty: Unknown}
	forever     = Time{Certainty: Unbounded}
)

// longest leaves room to add two times. Anything longer is as good as no limit.
const longest = time.Duration(math.MaxInt64 / 4)

func lasting(d time.Duration) Time {
	if d >= longest {
		return forever
	}
	return Time{Known: max(d, 0)}
}

func (t Time) plus(u Time) Time {
	sum := lasting(t.Known + u.Known)
	sum.Certainty = max(sum.Certainty, t.Certainty, u.Certainty)
	return sum
}

func (t Time) minus(d time.Duration) Time { return Time{max(t.Known-d, 0), t.Certainty} }

func (t Time) times(n int64) Time {
	product := lasting(time.Duration(product(int64(t.Known), n)))
	product.Certainty = max(product.Certainty, t.Certainty)
	return product
}

func product(x, y int64) int64 {
	if math.Abs(float64(x)*float64(y)) >= float64(longest) {
		return int64(longest)
	}
	return x * y
}

// Compare orders times from the shortest to those with no limit.
func (t Time) Compare(u Time) int {
	if t.Certainty == Unbounded && u.Certainty == Unbounded {
		return 0
	}
	return cmp.Or(cmp.Compare(t.Certainty, u.Certainty), cmp.Compare(t.Known, u.Known))
}

func later(t, u Time) Time { return Time{max(t.Known, u.Known), max(t.Certainty, u.Certainty)} }

func sooner(t, u Time) Time {
	if u.Compare(t) < 0 {
		return u
	}
	return t
}

// A Limit is something that ends a wait.
type Limit struct {
	Kind    LimitKind
	Length  Time
	Setting string     // the flag, variable or field that can change Length from its default
	At      link.Place // where its length is written, or else where it is set
	Parent  *Limit     // of a context: the next one that it descends from

	// A limit runs from the step that starts it. One that is floating starts anew for each wait.
	floating bool
}

// A LimitKind is a kind of limit.
type LimitKind string

// The kinds of limit.
const (
	ByContext    LimitKind = "context"
	ByClient     LimitKind = "client"
	ByTimer      LimitKind = "timer"
	ByConnection LimitKind = "connection"

	bySignal    LimitKind = "signal"
	byGoroutine LimitKind = "goroutine" // the end of those that a wait is for
)

func (l *Limit) isTimed() bool { return l.Kind != bySignal && l.Kind != byGoroutine }

// chain returns a limit and those that it descends from.
func (l *Limit) chain() (limits []*Limit) {
	for ; l != nil; l = l.Parent {
		limits = append(limits, l)
	}
	return limits
}

// Effective returns the shortest of a limit and those that it descends from.
func (l *Limit) Effective() *Limit { return shortest(l.chain()) }

// EndsOnSignal reports whether a limit is that of a context which descends from the signal to shut down.
func (l *Limit) EndsOnSignal() bool {
	return slices.ContainsFunc(l.chain(), func(outer *Limit) bool { return outer.Kind == bySignal })
}

// shortest prefers, of equal limits, the outermost.
func shortest(limits []*Limit) (best *Limit) {
	for _, l := range limits {
		if l.isTimed() && (best == nil || l.Length.Compare(best.Length) <= 0) {
			best = l
		}
	}
	return best
}

type limitKey struct {
	node *link.Node
	Limit
}

// limit returns the one Limit that a node sets with these properties.
func (w *walker) limit(at *link.Node, l Limit) *Limit {
	l.At = cmp.Or(l.At, at.Place())
	key := limitKey{at, l}
	if w.limits[key] == nil {
		w.limits[key] = &l
	}
	return w.limits[key]
}

// limitOf describes a limit whose length is a value.
func limitOf(kind LimitKind, length *value) Limit {
	l := Limit{Kind: kind, Length: unknownTime}
	if length != nil {
		l.Setting = length.number.setting
	}
	if n, ok := length.amount(); ok {
		l.Length, l.At = lasting(time.Duration(n.most)), n.at.Place()
	}
	return l
}
