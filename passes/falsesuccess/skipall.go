package falsesuccess

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
)

// skipAll is a walk of files whose callback ends it on cancellation with SkipAll, which the walk takes for success.
var skipAll = judge.Form{
	Name: "skipall",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		for _, expiry := range lifetime.Expiries(f.Graph) {
			walk := expiry.Task.Origin
			if expiry.Context() == nil || expiry.Task.Mode != flow.Escaped || !walk.Model.Has(models.Walks) {
				continue
			}
			success := succeedsWith(walk)
			if success == nil {
				continue
			}
			notesIt := func(p *flow.Path) bool { return p.Op == flow.Store || lifetime.Acts(p.Node) }
			for _, skip := range lifetime.Every(flow.From(expiry), endsWalk, notesIt) {
				f.Suspect(skip.Pos(), "when %s, the walk is ended with SkipAll, so the function returns a nil error with work left undone", f.Expiry(expiry)).
					Step(skip.Node, "the walk takes this for success").Step(success.Node, "and no error says otherwise").
					Advise(adviseContextError).CausedAt(walk.Site()).
					Along(skip, success).Needs(f.GivesUp(expiry, judge.MidRun))
			}
		}
	},
}

func endsWalk(p *flow.Path) bool {
	return p.Ends() && len(p.Args) == 1 && models.EndsWalk(p.Value(p.Args[0]).Sentinel())
}

// succeedsWith returns the path on which the function passes on a walk's success with no look at a context, or nil.
func succeedsWith(walk *flow.Node) *flow.Path {
	if !walk.Frame.Own || !lifetime.ReturnsError(walk.Frame) {
		return nil
	}
	succeeds := func(p *flow.Path) bool { return p.Op == flow.Return && p.Frame == walk.Frame && !lifetime.Failed(p) }
	return flow.From(walk).Granting(lifetime.Failure(walk), flow.No).Search(succeeds, lifetime.At(lifetime.Is(flow.Wait)))
}
