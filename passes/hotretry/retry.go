package hotretry

import (
	"iter"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// A retry is an attempt that can fail, in a loop that has no bound on its passes.
type retry struct {
	loop    *flow.Loop
	attempt *flow.Node
	failed  *flow.Node // the event with which a failure starts
}

// candidates yields each event of the function's own loops that may be an attempt.
func candidates(f *judge.Function) iter.Seq[retry] {
	return func(yield func(retry) bool) {
		for _, n := range f.Nodes {
			switch {
			case n.Loop == nil || n.Deferred != nil:
			case n.Loop.Counted || !n.Loop.Head.Frame.Own:
			case !yield(retryAt(n)):
				return
			}
		}
	}
}

func retryAt(n *flow.Node) retry {
	if n.Op == flow.Default {
		return retry{n.Loop, n.Wait, n}
	}
	return retry{n.Loop, n, n}
}

// failure returns the path on which the attempt has just failed.
func (r retry) failure() *flow.Path {
	if err := lifetime.Failure(r.failed); err != nil && r.failed.Op == flow.Call {
		return flow.From(r.failed).Granting(err, flow.Yes)
	}
	return flow.From(r.failed)
}

// repeatsInput reports whether the attempt can fail, and takes the same input on each pass.
func (r retry) repeatsInput() bool {
	n := r.failed
	switch {
	case n.Op == flow.Default:
		return r.repeatsOffer()
	case n.Op == flow.Recv:
		return lifetime.StartsWork(n) && r.loop.Renews(n.Context())
	case !lifetime.Works(n) || lifetime.Failure(n) == nil || n.Flags&sketch.Unused != 0:
		return false
	case n.Model.Has(models.Reads | models.Writes | models.Draws):
		return false // a stream moves on
	case n.Obj != nil && (r.loop.Renews(n.Obj) || isElement(n.Obj)):
		return false // it may be another function each time
	}
	return !slices.ContainsFunc(n.Args, r.isNewInput)
}

func isElement(v *flow.Value) bool { return v.Kind == flow.Content && v.Args[0].Kind == flow.ElemAddr }

// repeatsOffer reports whether what was refused is the same request for room on each pass, and no race for a lock or key.
func (r retry) repeatsOffer() bool {
	offer := r.attempt.Arms[0]
	if r.failed.Model.Has(models.MayRefuse) {
		return offer.Op != flow.Put && offer.Op != flow.Lock
	}
	return offer.Op == flow.Send && len(r.attempt.Arms) == 2 && !r.isNewInput(offer.Val)
}

// isNewInput reports whether v may come from a queue, a stream or an earlier pass.
func (r retry) isNewInput(v *flow.Value) bool {
	return v.DependsOn(func(from *flow.Value) bool {
		switch {
		case !r.loop.Renews(from):
			return false
		case from.Kind == flow.Choice:
			return from.Before(r.loop.Head.Next[0])
		case from.Kind == flow.Result:
			return lifetime.Unseen(from.Node)
		}
		return from.Kind == flow.Received
	})
}

// failureBranch returns the last test of an error on a path, or nil.
func failureBranch(p *flow.Path) *flow.Node {
	isError := func(v *flow.Value) bool { return v.Class == sketch.Error }
	if q := p.Last(func(q *flow.Path) bool { return q.Op == flow.Assume && q.Holds && q.Obj.DependsOn(isError) }); q != nil {
		return q.Node
	}
	return nil
}

func testsStatus(n *flow.Node) bool {
	isStatus := func(v *flow.Value) bool { return v.Name == "net/http.Response.StatusCode" }
	return n.Op == flow.Assume && n.Obj.Kind == flow.Compare && n.Obj.DependsOn(isStatus)
}

// matchedSentinel returns the error variable that n finds a value to be, or "".
func matchedSentinel(n *flow.Node) string {
	if n.Op != flow.Assume || !n.Holds || n.Obj.Kind != flow.Compare {
		return ""
	}
	return n.Obj.Args[1].Sentinel()
}
