package neverstarted

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// dropped is cleanup in a task that a library's pool may accept and never run.
var dropped = judge.Form{
	Name: "dropped",
	Harm: judge.Leak,
	Find: func(f *judge.Function) {
		for _, h := range handOffs(f) {
			for _, task := range h.carriers {
				launch := task.Origin
				if !lifetime.MayDrop(launch) || !flow.Own(h.claim.Node, launch) || !h.isAwaited() {
					continue
				}
				h.suspect(launch.Site(), f.Callee(launch.Site())+" can drop the task unrun, and then").
					Step(launch, "the pool skips tasks once it is stopped or cancelled").
					Step(h.claim.Returns(task)[0], "only the task gives it back").
					Advise("wait for the task through the pool, and give it back there").
					Needs(f.Missed(h.claim, nil, nil))
			}
		}
	},
}
