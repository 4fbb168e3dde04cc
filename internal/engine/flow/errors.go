package flow

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// notePredicate marks the result of an unseen call that is true only of an error that is not nil.
func (b *builder) notePredicate(call *Node) {
	if sortedBy(call) != nil {
		call.Results[len(call.Results)-1].rejectsNil = b.Package.catalog.RejectsNil(call.Name)
	}
}

// sortedBy returns the error of which a call has the form of a test, or nil.
func sortedBy(call *Node) *Value {
	if len(call.Results) == 0 || call.Results[len(call.Results)-1].Class != sketch.Bool {
		return nil
	}
	return firstOfClass(call.Args, sketch.Error)
}

// sortsNil reports whether the path ends in a test that an unseen call has found an error to be of some kind, and the same path takes that error for nil.
func (p *Path) sortsNil(path []*Node) bool {
	if p.Op != Assume || !p.Holds || p.Obj.Kind != Result || p.Obj.Class != sketch.Bool {
		return false
	}
	err := sortedBy(p.Obj.Node)
	if err == nil || p.Loop != nil && p.Loop.Renews(err) {
		return false
	}
	findsNil := func(n *Node) bool {
		if n.Op != Assume || n.Holds || n.Obj != err {
			return false
		}
		return !n.Dominates(p.Node) && n.passesBySomething()
	}
	return slices.ContainsFunc(path, findsNil) && p.passesBySomething()
}

// endOf returns the context of which a comparison asks whether its error is Canceled, or DeadlineExceeded; or nil.
func endOf(test *Value) *Value {
	err, kind := test.Args[0], test.Args[1].Sentinel()
	if err.Kind != ContextErr || err.Int != 0 || kind != models.Canceled && kind != models.DeadlineExceeded {
		return nil
	}
	return err.Args[0]
}

// relateEnds gives a test of how a context has ended its peers. The error never changes, and is one of just two.
func (b *builder) relateEnds(test *Value) {
	ctx := endOf(test)
	if ctx == nil || ctx.mutable || slices.Contains(b.endTests[ctx], test) {
		return
	}
	earlier := b.endTests[ctx]
	test.peers = slices.Clip(earlier[max(0, len(earlier)-maxPeers):])
	b.endTests[ctx] = append(earlier, test)
}

// endFollows returns what the outcomes of its peers say of such a test.
func (w view) endFollows(test *Value) Truth {
	for _, peer := range test.peers {
		switch truth := w.outcome(peer); {
		case truth == Maybe:
		case peer.Args[1] == test.Args[1]:
			return truth
		default:
			return -truth
		}
	}
	return Maybe
}

// failureTakenForSuccess returns a deferred test on the path that finds no error in the result of an unseen call, although
// that call was given a failure, or the function returns only zeros beside it; or nil.
func (p *Path) failureTakenForSuccess() *Path {
	returns := map[*Frame]*Node{} // the next of each frame
	return p.Last(func(q *Path) bool {
		if q.Op == Return {
			returns[q.Frame] = q.Node
		}
		switch {
		case q.Op != Assume, q.Holds, q.Obj.Class != sketch.Error:
			return false
		case q.Deferred == nil, q.Before == nil:
			return false
		}
		err, ret := q.Before.Value(q.Obj), returns[q.Deferred.Frame]
		if err.Kind != Result || len(err.Node.Results) != 1 || ret == nil || !q.passesBySomething() {
			return false
		}
		if cause := firstOfClass(err.Node.Args, sketch.Error); cause != nil && q.Truth(cause) == Yes {
			return true
		}
		return len(ret.Args) > 1 && !slices.ContainsFunc(ret.Args[:len(ret.Args)-1], func(v *Value) bool { return v.Kind != Zero })
	})
}
