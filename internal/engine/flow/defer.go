package flow

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// A deferral is a call that runs on return if its cell was set.
type deferral struct {
	target
	node *Node
}

// maxDeferred bounds the deferred calls, beyond a few for each, that are placed before the returns of one frame. Further
// returns share one run of them, which follows the Return event, so that the graph stays linear in size.
const (
	fewDeferred = 8
	maxDeferred = 1000
)

// A lateReturn is a return whose deferred calls are still to be placed.
type lateReturn struct {
	at     []*Node
	defers int // that may have been set
}

func (b *builder) runDefers(a *activation) {
	a.placed += max(0, len(a.defers)-fewDeferred)
	if a.placed > maxDeferred && !a.part && b.loop == a.outerLoop {
		a.sharesDefers = true
		return
	}
	for _, d := range slices.Backward(a.defers) {
		b.runDeferred(d)
	}
}

func (b *builder) runDeferred(d deferral) {
	if len(b.at) == 0 {
		return
	}
	outer := b.deferred
	armed, skipped := b.branch(b.loadAt(b.at, d.node.Obj, sketch.Bool), d.pos)
	if b.at, b.deferred = armed, d.node; len(armed) > 0 {
		b.call(d.target)
	}
	b.at, b.deferred = append(skipped, b.at...), outer
}

// runSharedDefers places the deferred calls once for all the late returns, each of which joins in at its own first.
func (b *builder) runSharedDefers(a *activation) (ends []*Node) {
	b.at = nil
	late := a.late
	for i := len(a.defers); i > 0; i-- {
		b.at = slices.Clip(b.at)
		for ; len(late) > 0 && late[len(late)-1].defers >= i; late = late[:len(late)-1] {
			b.at = append(b.at, late[len(late)-1].at...)
		}
		b.runDeferred(a.defers[i-1])
	}
	return b.at
}
