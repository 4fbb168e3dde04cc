package deadlines

import (
	"slices"

	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// A scope is what a function inherits from its callers, apart from its arguments.
type scope struct {
	live bool       // a caller has a request or a deadline, which a call can lose
	root *link.Node // of that context

	deadline   *Limit // of a connection
	connection *value
}

type bodyKey struct {
	*frame
	scope
}

// maxNesting bounds how often a function is followed into itself, as middleware that is applied twice needs to be.
const maxNesting = 3

// underWay stands for a body that is still being made.
var underWay = new(step)

// body returns the steps of a function.
func (w *walker) body(f *frame, in scope) *step {
	key := bodyKey{f, in}
	switch s, known := w.bodies[key]; {
	case known && s != underWay:
		return s
	case known, w.active[f.fn] >= maxNesting:
		return w.recursion(f.fn)
	}
	w.walked[f.fn], w.bodies[key] = true, underWay
	w.active[f.fn]++
	passedOn := w.passedOn

	b := &builder{walker: w, scope: in, actions: w.actions[f.fn], answers: map[string]*Limit{}}
	parts := b.sequence(b.actions, 0, f)
	slices.Reverse(b.deferred)
	if slices.ContainsFunc(b.deferred, func(s *step) bool { return s != nil }) {
		parts = append([]*step{step{kind: function, isPart: true}.holding(parts...)}, b.deferred...)
	}
	own := step{kind: function}.holding(append(b.started, parts...)...)
	if own != nil {
		own.name, own.at = funcName(f.fn, false), f.fn.Place()
	}

	w.active[f.fn]--
	if w.bodies[key] = own; w.passedOn != passedOn {
		delete(w.bodies, key) // it holds the rest of one route
	}
	return own
}

func (w *walker) recursion(fn *link.Func) *step {
	if !w.slow[fn] {
		return nil
	}
	return (&step{kind: wait, name: funcName(fn, false) + " calls itself", at: fn.Place(), own: unknownTime}).done()
}

// A builder makes the steps of one function.
type builder struct {
	*walker
	scope
	actions []*link.Node

	started  []*step
	deferred []*step
	answers  map[string]*Limit // the ends of its goroutines, by the channel that they send to, or ofGroup
	stopping bool              // it has waited for a signal, after which a fresh context loses nothing
	request  *context          // that echo's middleware has set
}

// sequence returns the steps for some actions, which are those of a region.
func (b *builder) sequence(actions []*link.Node, region int32, f *frame) (steps []*step) {
	outer := b.scope
	for inner, some := range byRegion(actions, region) {
		if inner != region {
			steps = append(steps, b.region(some, inner, f))
			continue
		}
		for _, n := range some {
			if made := b.action(n, f); n.Has(outline.Defer) {
				b.deferred = append(b.deferred, step{kind: choice}.holding(made...))
			} else {
				steps = append(steps, made...)
			}
		}
	}
	b.scope = outer
	return steps
}

// byRegion divides the actions of a region into runs, each of which lies directly in it or in one region inside it.
func byRegion(actions []*link.Node, region int32) func(func(int32, []*link.Node) bool) {
	inner := func(n *link.Node) int32 {
		regions, i := n.Func.Package.Regions, n.Region
		for i != region && regions[i].Parent != region {
			i = regions[i].Parent
		}
		return i
	}
	return func(yield func(int32, []*link.Node) bool) {
		for rest := actions; len(rest) > 0; {
			i, n := inner(rest[0]), 1
			for n < len(rest) && inner(rest[n]) == i {
				n++
			}
			if !yield(i, rest[:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}

func (b *builder) region(actions []*link.Node, i int32, f *frame) *step {
	switch region := &f.fn.Package.Regions[i]; region.Kind {
	case outline.Choice:
		return step{kind: choice}.holding(b.sequence(actions, i, f)...)
	case outline.Arm:
		return step{leaves: region.Leaves, onFailure: region.OnFailure}.holding(b.sequence(actions, i, f)...)
	default:
		return b.loop(actions, i, region, f)
	}
}

// maxUnrolled is the most passes that are worked out one by one, each with its own pause.
const maxUnrolled = 10

func (b *builder) loop(actions []*link.Node, i int32, region *outline.Region, f *frame) *step {
	s := step{kind: loop, at: actions[0].LoopPlace(region), own: unknownTime}
	if region.Bound != 0 {
		count, known := b.eval(&f.fn.Package.Nodes[region.Bound], f).amount()
		if known && count.most <= 0 && count.setting == "" {
			return nil
		}
		s.count, s.via = max(count.most, 0), count.setting
	}
	pass := func(first, last int64) *step {
		return step{}.holding(b.sequence(actions, i, b.during(f, passes{int64(region.At.Line), first, last}))...)
	}
	deferred := len(b.deferred)
	every := pass(0, s.count-1)
	if len(b.deferred) > deferred {
		b.deferred = append(b.deferred[:deferred], s.holding(step{}.holding(slices.Clone(b.deferred[deferred:])...)))
		return s.holding(every)
	}
	if every == nil || !every.waits {
		return nil
	}
	isPause := func(part *step) bool { return part.kind == pause }
	if region.Kind == outline.Endless && slices.ContainsFunc(every.steps, isPause) {
		s.own = forever // it polls
	}
	if s.count > 1 && s.count <= maxUnrolled && every.shows {
		for n := range s.count {
			if one := pass(n, n); one != nil {
				s.passes = append(s.passes, one)
			}
		}
	}
	return s.holding(every)
}
