package flow

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// An actor is a member of a group that runs until the first of them returns: a function to run, and one that makes it return.
type actor struct {
	added              *Node
	execute, interrupt *Value
}

// enlist adds an actor to a group. Unless the group is seen to run it, its functions escape.
func (b *builder) enlist(t target) []*Value {
	group := t.args[0].Solid()
	if group.Kind != Object || b.loop != nil {
		return b.opaque(t)
	}
	n := b.event(Call, t, nil)
	b.lastBlur = n.ID
	for _, fn := range t.args[1:] {
		if fn.Kind == Func && (fn.body != nil || len(fn.Args) > 0) {
			b.lent = append(b.lent, loan{fn, n})
			b.exposeCaptures(fn, n)
		} else {
			b.expose(fn, n)
		}
	}
	b.actors[group] = append(b.actors[group], actor{n, t.args[1], t.args[2]})
	return nil
}

// runActors starts the actors that every way here has added, waits for one to return, and interrupts each in order.
func (b *builder) runActors(t target, group *Value) {
	actors := slices.DeleteFunc(b.actors[group], func(a actor) bool {
		return a.added.Task != b.task || slices.ContainsFunc(b.at, func(n *Node) bool { return !a.added.Dominates(n) })
	})
	if delete(b.actors, group); len(actors) == 0 {
		return
	}
	for _, a := range actors {
		start := t
		start.pos = a.added.pos
		b.spawn(b.event(Spawn, start, group), Goroutine, target{fn: a.execute, outs: t.outs, pos: start.pos})
	}
	first := b.receive(b.waitFor(t, 0), &sketch.Instr{Pos: t.pos, Class: sketch.Error}, b.value(Unknown, sketch.Chan))
	for _, a := range actors {
		if len(b.at) > 0 {
			b.call(target{fn: a.interrupt, args: []*Value{first.Val}, pos: a.added.pos})
		}
	}
}
