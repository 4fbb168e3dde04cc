package flow

import "github.com/cancellint/cancellint/internal/engine/sketch"

// expose notes that v, and all that it leads to, leaves the code in sight at n.
// A function literal among that becomes a task.
func (b *builder) expose(v *Value, n *Node) {
	if v.Class.Scalar() || v.Kind == Zero {
		return
	}
	concurrent := n != nil && n.Op == Spawn
	if v.Kind == Func && n != nil && v.task == nil && (v.body != nil || len(v.Args) > 0) {
		if concurrent {
			b.lent = append(b.lent, loan{v, n})
		} else {
			b.escape(v, n)
		}
	}
	if concurrent && v.shared || !concurrent && v.gone {
		return
	}
	v.exposed, v.shared, v.gone = true, v.shared || concurrent, v.gone || !concurrent
	switch v.Kind {
	case Object:
		if v.trusted && b.loop != nil && !b.loop.Renews(v) && !b.exposed[v.site] {
			b.exposed[v.site], b.wrong = true, true
		}
		b.exposeContents(v, n)
	case Snapshot:
		b.exposeContents(v.Args[0], n)
	case Func:
		b.exposeCaptures(v, n)
	case FieldAddr:
		v.volatile = v.volatile || len(v.parts) == 0 && n != nil && n.Op == Call
		b.exposeContents(v, n)
	case Choice, Group, Failure, Tuple:
		for _, arg := range v.Args {
			b.expose(arg, n)
		}
	}
}

func (b *builder) exposeContents(addr *Value, n *Node) {
	for _, store := range addr.stores {
		if store.Val != nil && store.Op == Store {
			b.expose(store.Val, n)
		}
	}
	for _, part := range addr.parts {
		b.exposeContents(part, n)
	}
}

// exposeCaptures leaves private the plain variables that a literal only reads.
func (b *builder) exposeCaptures(fn *Value, n *Node) {
	for i, captured := range fn.Args {
		if fn.body == nil || captured.Kind != Object || sketch.Class(captured.Int) == sketch.Struct {
			b.expose(captured, n)
			continue
		}
		if fn.body.WritesCapture(i) {
			captured.volatile = true
			b.expose(captured, n)
		}
		b.exposeContents(captured, n)
	}
}
