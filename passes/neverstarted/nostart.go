package neverstarted

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// noStart is a method that waits for work which only another method launches, with no test of whether that has been called.
var noStart = judge.Form{
	Name: "nostart",
	Harm: judge.Hang,
	Find: func(f *judge.Function) {
		for _, s := range stops(f) {
			if s.startsAtBirth() {
				continue
			}
			fresh := lifetime.NewState(f.Graph)
			hang := s.hangsIn(fresh)
			if hang == nil {
				continue
			}
			if slices.ContainsFunc(s.idleExits(), func(exit *flow.Path) bool { return s.hangsIn(fresh.After(exit)) != nil }) {
				continue // failedstart names the cause
			}
			start, stop := s.names()
			f.Suspect(s.arm.Site(), "only the work that %s starts can end %s, so without that call %s never returns", start, f.Waited(s.arm.Wait), stop).
				Step(s.starter.Launches[0], "only this work answers").Step(s.arm, "without it, this blocks for ever").
				Advise("return early if the work has not been started").Along(hang).Needs(f.StopsUnstarted(s.starter.Graph))
		}
	},
}
