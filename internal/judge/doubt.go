package judge

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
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

// weighDoubt tells a path that may be impossible from one beside which something was not looked at.
func (r *ruling) weighDoubt(doubt flow.Doubt) {
	switch doubt.Kind {
	case flow.Unrelated, flow.MayNotReturn:
		r.allow(report.Note, "The path may be impossible: "+doubt.Reason+".")
	default:
		r.allow(report.Warning, "Not everything was looked at: "+doubt.Reason+".")
	}
}
