package deadlines

import (
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// ofGroup stands among the names of channels for a WaitGroup or the like.
const ofGroup = "(group)"

// synchronise returns the step for a call of which the models know the effect.
func (b *builder) synchronise(n *link.Node, f *frame, in scope) *step {
	s := &step{kind: wait, at: n.Place(), own: unknownTime}
	switch n.Model.Effect {
	case models.Sleep:
		s.kind, s.name, s.own, s.limits = pause, "pause", forever, []*Limit{b.timer(n, f)}
	case models.Err, models.Done:
		if !n.Has(outline.Stops) {
			return nil
		}
		s.kind, s.gates = gate, b.given(n, f).limit.chain()
	case models.Lock:
		if !b.heldLong[lockName(n)] || n.Model.Has(models.MayRefuse) {
			return nil
		}
		s.name = "wait for the lock " + link.ShortName(lockName(n))
	case models.Acquire, models.Pace:
		if n.Model.Has(models.MayRefuse) {
			return nil
		}
		s = b.under(b.given(n, f), n, in)
		s.name, s.own = "wait for a permit", unknownTime
	case models.CondWait:
		s.name = "wait for a condition"
	case models.Join:
		if s.name = "wait for goroutines"; b.answers[ofGroup] != nil {
			s.kind, s.own, s.limits = join, forever, []*Limit{b.answers[ofGroup]}
		}
	case models.RunOnce:
		return b.callbacks(n, f, in)
	case models.SpawnOne, models.AfterFunc, models.AfterDone:
		return step{kind: apart, at: n.Place()}.holding(b.callbacks(n, f, scope{}))
	default:
		return nil
	}
	return s.done()
}

// timer returns the limit that a timer, a ticker or a sleep sets.
func (b *builder) timer(n *link.Node, f *frame) *Limit {
	lengths := []*value{b.eval(n.Arg(0), f)}
	for _, user := range n.Users {
		if user.IsCall(models.ResetTimer) {
			lengths = append(lengths, b.eval(user.Arg(0), f))
		}
	}
	limit := limitOf(ByTimer, b.either(lengths...))
	limit.floating = len(lengths) > 1 || n.IsCall(models.Sleep) || n.Model.Has(models.Repeats)
	return b.limit(n, limit)
}

func channelsOf(wait *link.Node) []string { return strings.Split(wait.Name, ",") }

// wait returns the step for a receive or a select.
func (b *builder) wait(n *link.Node, f *frame) *step {
	s := &step{kind: pause, name: "pause", at: n.Place(), own: forever}
	channels := channelsOf(n)
	hasTimer := false
	for i, arm := range n.Args {
		var limits []*Limit
		switch channel := channels[min(i, len(channels)-1)]; {
		case arm.IsCall(models.Done):
			ctx := b.given(arm, f)
			under := b.under(ctx, n, b.scope)
			limits, s.own = under.limits, sooner(s.own, under.own)
			s.isSignal = s.isSignal || ctx.limit != nil && ctx.limit.Effective() == nil
		case arm.IsCall(models.After, models.NewTimer):
			limits, hasTimer = []*Limit{b.timer(arm, f)}, true
		case b.answers[channel] != nil:
			limits, s.kind, s.name = []*Limit{b.answers[channel]}, wait, "wait for the result"
		case b.isNotified(n.Func, channel):
			s.isSignal = true
		case len(n.Args) == 1 && b.tookPermit(n, channel):
			return nil // it gives back a permit
		default:
			s.kind, s.name, s.own = wait, "wait for "+channelName(channel), unknownTime
		}
		if s.limits = append(s.limits, limits...); n.Int&(1<<i) != 0 {
			s.gates = append(s.gates, limits...)
		}
	}
	switch {
	case len(n.Args) == 0:
		s.kind, s.name = wait, "wait for ever"
	case s.isSignal && !hasTimer:
		s.kind, s.name = wait, "wait for a signal"
	case s.kind == pause && !hasTimer:
		s.kind, s.name = wait, "wait for the context to end"
	case len(s.limits) == 1 && s.limits[0].Kind == byGoroutine && s.own == forever:
		s.kind = join
	}
	return s.done()
}

func channelName(channel string) string {
	switch {
	case channel == "":
		return "a channel"
	case strings.Contains(channel, "."):
		return "the channel " + link.ShortName(channel)
	}
	return "the channel " + channel
}

func outermost(fn *link.Func) *link.Func {
	for fn.Outer != nil {
		fn = fn.Outer
	}
	return fn
}

// does reports whether a function, or a literal in it, has an action of some kind.
func (x *index) does(fn *link.Func, kind func(*link.Node) bool) bool {
	return slices.ContainsFunc(x.actions[fn], kind) || slices.ContainsFunc(fn.Literals, func(inner *link.Func) bool { return x.does(inner, kind) })
}

func isSendTo(channel string) func(*link.Node) bool {
	return func(n *link.Node) bool { return n.Op == outline.Send && n.Name == channel && channel != "" }
}

func isReceiveFrom(channel string) func(*link.Node) bool {
	return func(n *link.Node) bool {
		return n.Op == outline.Wait && channel != "" && slices.Contains(channelsOf(n), channel)
	}
}

// sendsTo reports whether a function itself sends to a channel.
func (x *index) sendsTo(fn *link.Func, channel string) bool {
	return slices.ContainsFunc(x.actions[fn], isSendTo(channel))
}

// tookPermit reports whether the function of a receive, or the one round it, has sent to the same channel.
func (x *index) tookPermit(receive *link.Node, channel string) bool {
	fn := receive.Func
	before := x.actions[fn][:slices.Index(x.actions[fn], receive)]
	isDeferred := slices.ContainsFunc(fn.In, func(e *link.Edge) bool { return e.Site.Has(outline.Defer) })
	return slices.ContainsFunc(before, isSendTo(channel)) || fn.Outer != nil && isDeferred && x.sendsTo(fn.Outer, channel)
}

func (x *index) isNotified(fn *link.Func, channel string) bool {
	return x.does(outermost(fn), func(n *link.Node) bool {
		return n.Name == models.Notify && n.Arg(2) != nil && n.Arg(2).Name == channel
	})
}

func (b *builder) send(n *link.Node) *step {
	isAnswer := n.Func.Outer != nil && slices.ContainsFunc(b.walker.actions[n.Func.Outer], isReceiveFrom(n.Name))
	if n.Int == 0 || isAnswer {
		return nil
	}
	return (&step{kind: wait, name: "wait for room in " + channelName(n.Name), at: n.Place(), own: unknownTime}).done()
}

// goroutine returns the step for a go statement, or for a task that is given to a group.
func (b *builder) goroutine(n *link.Node, f *frame) *step {
	awaited := b.awaited(n, f)
	s, in := step{kind: fork, at: n.Place()}, b.scope
	if awaited == nil {
		s.kind, in = apart, scope{}
	}
	for _, name := range awaited {
		if b.answers[name] == nil {
			b.answers[name] = &Limit{Kind: byGoroutine}
			b.started = append(b.started, &step{kind: start, limits: []*Limit{b.answers[name]}})
		}
		s.limits = append(s.limits, b.answers[name])
	}
	if !n.IsCall(models.Spawn) {
		return s.holding(b.call(n, f, in))
	}
	if awaited != nil && slices.ContainsFunc(b.actions, func(other *link.Node) bool { return other.Name == models.SetLimit }) {
		s.kind = throttled
	}
	return s.holding(b.callbacks(n, f, in))
}

// awaited returns the channels, or the group, by which the function that starts a goroutine waits for it.
func (b *builder) awaited(n *link.Node, f *frame) (names []string) {
	later := b.actions[slices.Index(b.actions, n):]
	joins := slices.ContainsFunc(b.actions, func(other *link.Node) bool {
		return other.IsCall(models.Join) && (other.Has(outline.Defer) || slices.Contains(later, other))
	})
	if n.IsCall(models.Spawn) && joins {
		return []string{ofGroup}
	}
	callees, _ := b.callees(n, f)
	for _, c := range callees {
		if joins && b.does(c.fn, func(other *link.Node) bool { return other.IsCall(models.Subtract) }) {
			names = append(names, ofGroup)
		}
		for _, wait := range later {
			if wait.Op == outline.Wait {
				names = append(names, slices.DeleteFunc(channelsOf(wait), func(channel string) bool { return !b.does(c.fn, isSendTo(channel)) })...)
			}
		}
	}
	if len(names) == 0 {
		return nil
	}
	return names
}
