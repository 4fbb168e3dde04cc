package judge

import (
	"go/token"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/finding/report"
)

// Along names the paths that are the candidate's witness, so that their doubts count.
func (c *Candidate) Along(paths ...*flow.Path) *Candidate {
	for _, p := range paths {
		c.doubts = append(c.doubts, p.Doubts()...)
	}
	return c
}

// Missing is Along for a witness whose defect is that it lacks an event, such as a cancel or a release.
// A flag that leads round the event most often says whether it is due, in a way that the engine has not followed.
func (c *Candidate) Missing(p *flow.Path, event func(*flow.Node) bool) *Candidate {
	if lifetime.Bypasses(p, event) {
		c.doubts = append(c.doubts, flow.Doubt{At: p.Node, Kind: flow.Unrelated, Reason: "it rests on a flag that may say whether anything is due"})
	}
	return c.Along(p)
}

// Unconditional is for a witness that starts where a wait is given up, and whose defect is to go ahead all the same.
// A count that the function has kept, and tests on the way, most often says whether all the work has answered.
func (c *Candidate) Unconditional(p *flow.Path) *Candidate {
	expiry := p.Nodes()[0]
	if expiry.Loop == nil {
		return c
	}
	isTally := func(v *flow.Value) bool {
		return v.Kind == flow.Choice && v.Class == sketch.Int && expiry.Loop.Renews(v)
	}
	testsTally := func(n *flow.Node) bool {
		switch {
		case n.Op != flow.Assume, !n.Holds, expiry.Loop.Contains(n):
			return false
		case n.Obj.Kind != flow.Compare, n.Obj.Int != int64(token.EQL):
			return false
		}
		return n.Dominates(p.Node) && n.Obj.DependsOn(isTally)
	}
	if p.Passes(testsTally) {
		c.doubts = append(c.doubts, flow.Doubt{At: p.Node, Kind: flow.Unrelated, Reason: "it rests on a count that may say whether all the work has answered"})
	}
	return c
}

// weighDoubt tells a path that may be impossible from one beside which something was not looked at.
func (r *ruling) weighDoubt(doubt flow.Doubt) {
	switch doubt.Kind {
	case flow.Unrelated, flow.MayNotReturn:
		r.allow(report.Note, "The path may be impossible: "+doubt.Reason+".")
	default:
		r.allow(report.Warning, "Not everything was looked at: "+doubt.Reason+".")
	}
}
