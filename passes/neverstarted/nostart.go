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
			fresh := s.unstarted()
			hang := s.hangsIn(fresh)
			if hang == nil {
				continue
			}
			hangsAfter := func(exit *flow.Path) bool { return s.hangsIn(lifetime.NewState(f.Graph).After(exit)) != nil }
			if slices.ContainsFunc(s.idleExits(), hangsAfter) {
				continue // failedstart names the cause
			}
			start, stop := s.names()
			f.Suspect(s.arm.Site(), "only the work that %s starts can end %s, so without that call %s never returns", start, f.Waited(s.arm.Wait), stop).
				Step(s.starter.Launches[0], "only this work answers").Step(s.arm, "without it, this blocks for ever").
				Advise("return early if the work has not been started").Along(hang).Needs(f.StopsUnstarted(s.starter, hang))
		}
	},
}

// unstarted returns the state of an object that is ready to start: new, or set up by a method that makes the channel which is waited on.
func (s stop) unstarted() lifetime.State {
	fresh := lifetime.NewState(s.Graph)
	stores := lifetime.Stores(s.Graph, s.arm.Obj.Homes()[0])
	if len(stores) != 1 || stores[0].Obj.Local() || stores[0].Task.Mode != flow.Main {
		return fresh
	}
	setUp := stores[0].Graph()
	if !setUp.IsExported() || setUp.Func == s.starter.Func || s.Package.Reaches(s.starter.Func.Name, setUp.Func.Name) {
		return fresh
	}
	made := flow.From(stores[0].Task.Entry).Reach(stores[0], nil)
	if made == nil {
		return fresh
	}
	if exit := made.Search(lifetime.IsExit, lifetime.At((*flow.Node).AssumesFailure)); exit != nil {
		return fresh.After(exit)
	}
	return fresh
}
