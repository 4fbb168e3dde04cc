package neverstarted

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
)

// failedStart is a way out of an object's start that launches no work, and leaves it so that another method waits for that work.
var failedStart = judge.Form{
	Name: "failedstart",
	Harm: judge.Hang,
	Find: func(f *judge.Function) {
		for _, s := range stops(f) {
			s.reportIdleExits()
		}
	},
}

func (s stop) reportIdleExits() {
	start, stop := s.names()
	fresh := lifetime.NewState(s.Graph)
	isGuarded := s.hangsIn(fresh) == nil
	for _, exit := range s.idleExits() {
		hang := s.hangsIn(fresh.After(exit))
		if hang == nil {
			continue
		}
		ret := lifetime.Outcome(exit)
		s.Suspect(ret.Pos(), "when %s returns here, the work that %s waits for has not started, so that wait never ends", start, stop).
			Step(ret, "this way, the work does not start").Step(s.starter.Launches[0], "only this work answers").Step(s.arm, blocksForEver).
			Advise("have %s wait only if the work has started, and record that at the launch", stop).
			CausedAt(s.arm.Pos()).About(s.arm.Pos()).Along(exit, hang).Needs(s.StopsAfterExit(exit, isGuarded))
	}
}

// idleExits returns a path to each return by which the starter leaves a new object with no work launched.
func (s stop) idleExits() (exits []*flow.Path) {
	fresh := lifetime.NewState(s.Graph)
	isOut := func(p *flow.Path) bool {
		launchesEach := p.Op == flow.Head && lifetime.Any(s.starter.Launches, p.Loop.Contains)
		return slices.Contains(s.starter.Launches, p.Node) || launchesEach || fresh.MayBar(p.Node)
	}
	for _, ret := range lifetime.Every(flow.From(s.starter.Tasks[0].Entry), lifetime.At((*flow.Node).Ends), isOut) {
		if s.startsAtBirth() && !s.givesObject(ret) {
			continue
		}
		if exit := ret.Search(lifetime.IsExit, isOut); exit != nil {
			exits = append(exits, exit)
		}
	}
	return exits
}

// givesObject reports whether a path through a constructor returns an object that it has made.
func (s stop) givesObject(ret *flow.Path) bool {
	return !lifetime.Failed(ret) && slices.ContainsFunc(ret.Args, func(v *flow.Value) bool {
		return ret.Value(v).Kind == flow.Object && ret.Value(v).Name == models.Owner(s.Func.Name)
	})
}
