package sharedcancel

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// cachedError is a lookup that misses, and fills the cache with what may be the end of its own caller's context.
var cachedError = judge.Form{
	Name: "cachederror",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		if sortsErrors(f) {
			return
		}
		for _, put := range lifetime.Filter(keepings(f), lifetime.Is(flow.Put)) {
			for _, err := range put.Val.Solid().Held() {
				if !isCallersError(err) || !flow.Own(err.Node, put) {
					continue
				}
				load, ctx := err.Node, underCaller(err.Node)
				miss := missAbove(load, func(v *flow.Value) bool { return v.Class == sketch.Bool && v.DependsOn(put.Obj.MayBe) })
				if miss == nil {
					continue
				}
				if path := flow.From(load).Granting(err, flow.Yes).Reach(put, mayPickAmong(err)); path != nil {
					f.Suspect(put.Site(), "the error that is cached here can be the end of one caller's %s, which every later caller then gets", f.ContextName(ctx)).
						Step(miss, "only the first caller gets past this").Step(load, "it runs under its own context").Step(put, "and its error is kept").
						Advise("do not cache the outcome if the context has ended").
						CausedAt(load.Site()).Along(path).Needs(f.CanEnd(ctx, judge.MidRun), f.Heeds(load))
				}
			}
		}
	},
}

// mayPickAmong picks the checks that may choose which errors to keep: all but those of err for nil, and of the cache itself.
func mayPickAmong(err *flow.Value) func(*flow.Path) bool {
	return func(p *flow.Path) bool {
		if p.Op == flow.Assume {
			return p.Obj != err && p.Obj.Class != sketch.Map
		}
		return p.Op == flow.Wait
	}
}
