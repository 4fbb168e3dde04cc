package deadlines

import (
	"encoding/binary"
	"maps"
	"slices"
	"time"
)

// A clock runs steps as if each wait lasted until a limit ended it. Whatever
// starts later also ends later, so no other run can take longer than this one.
type clock struct {
	signalled bool // the signal to shut down has come
	known     map[runKey]Time
}

type runKey struct {
	function  *step
	remaining string // of the limits that bear on it
}

func newClock(signalled bool) *clock { return &clock{signalled, map[runKey]Time{}} }

// ends holds when each limit that has been started runs out.
type ends map[*Limit]Time

// An outcome is how long some steps take if they carry on, and if an arm in them leaves the function.
type outcome struct{ on, left Time }

func (o outcome) worst() Time { return later(o.on, o.left) }

// total returns how long an entry point takes.
func (c *clock) total(s *step) Time { return c.run(s, 0, ends{}).worst() }

// alone returns how long a step takes if nothing before it has used up any time.
func (c *clock) alone(s *step) Time {
	e := ends{}
	for _, l := range s.free {
		e[l] = l.Length
	}
	if s.kind == fork || s.kind == apart {
		return c.inTurn(s.steps, 0, e).worst()
	}
	return c.run(s, 0, e).worst()
}

func (c *clock) remaining(l *Limit, now time.Duration, e ends) Time {
	if l.Kind == bySignal && c.signalled {
		return Time{}
	}
	if end, started := e[l]; started && !l.floating {
		return end.minus(now)
	}
	return l.Length
}

func (c *clock) cut(t Time, limits []*Limit, now time.Duration, e ends) Time {
	for _, l := range limits {
		t = sooner(t, c.remaining(l, now, e))
	}
	return t
}

func (c *clock) run(s *step, now time.Duration, e ends) (o outcome) {
	if s == nil {
		return o
	}
	switch s.kind {
	case inTurn, throttled:
		if o = c.inTurn(s.steps, now, e); s.leaves {
			return outcome{left: o.worst()}
		}
	case function:
		o.on = c.function(s, now, e)
	case call, choice:
		for _, way := range s.steps {
			one := c.run(way, now, e)
			o = outcome{later(o.on, one.on), later(o.left, one.left)}
		}
	case loop:
		return c.loop(s, now, e)
	case fork:
		end := lasting(now).plus(c.inTurn(s.steps, now, e).worst())
		for _, l := range s.limits {
			e[l] = later(e[l], end)
		}
	case abandon:
		o.on = c.cut(c.inTurn(s.steps, now, e).worst(), s.limits, now, e)
	case start:
		for _, l := range s.limits {
			e[l] = lasting(now).plus(l.Length)
		}
	case apart, gate:
	default:
		o.on = c.cut(s.own, s.limits, now, e)
	}
	return o
}

func (c *clock) inTurn(steps []*step, now time.Duration, e ends) (o outcome) {
	for _, s := range steps {
		next := c.run(s, now+o.on.Known, e)
		if next.left != (Time{}) {
			o.left = later(o.left, o.on.plus(next.left))
		}
		o.on = o.on.plus(next.on)
	}
	return o
}

// function depends only on what remains of its limits, which is most often all or nothing.
func (c *clock) function(s *step, now time.Duration, e ends) Time {
	if slices.ContainsFunc(s.free, func(l *Limit) bool { return l.Kind == byGoroutine }) {
		return c.inTurn(s.steps, now, e).worst() // what it defers may wait for its goroutines
	}
	var remaining []byte
	own := make(ends, len(s.free))
	for _, l := range s.free {
		if _, started := e[l]; !started {
			remaining = append(remaining, 0)
			continue
		}
		own[l] = c.remaining(l, now, e)
		remaining = binary.AppendVarint(append(remaining, 1+byte(own[l].Certainty)), int64(own[l].Known))
	}
	key := runKey{s, string(remaining)}
	t, known := c.known[key]
	if !known {
		t = c.inTurn(s.steps, 0, own).worst()
		c.known[key] = t
	}
	return t
}

// loop takes the least of some bounds: that from its count, and one from each limit after which its passes are short or stop.
func (c *clock) loop(s *step, now time.Duration, e ends) outcome {
	pass := s.steps[0]
	first := c.run(pass, now, maps.Clone(e))
	best := s.repeated(first)
	if s.passes != nil {
		best = c.inTurn(s.passes, now, maps.Clone(e))
	}
	for _, l := range s.free {
		rest := c.remaining(l, now, e)
		if _, started := e[l]; !started || rest.Certainty == Unbounded {
			continue
		}
		after := maps.Clone(e)
		after[l] = lasting(now + rest.Known)
		late := c.run(pass, now+rest.Known, after)
		if slices.Contains(pass.gates, l) {
			late.left = late.on.plus(late.left)
		} else {
			late = s.repeated(late)
		}
		if bound := (outcome{rest.plus(late.on), rest.plus(late.left)}); bound.worst().Compare(best.worst()) < 0 {
			best = bound
		}
	}
	// The goroutines that the last pass starts end last.
	c.run(pass, now+best.on.minus(first.on.Known).Known, e)
	return best
}

// repeated returns how long a loop takes if none of its passes takes longer than one.
func (s *step) repeated(one outcome) outcome {
	switch {
	case one.on == Time{}:
		return one
	case s.count == 0:
		return outcome{on: one.worst().plus(s.own)}
	}
	return outcome{one.on.times(s.count), one.on.times(s.count - 1).plus(one.left)}
}
