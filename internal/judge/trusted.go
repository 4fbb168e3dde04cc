package judge

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
)

// Trusted answers: does a caller take the task's word that it has succeeded, with no look at a context of its own?
func (f *Function) Trusted(task *flow.Task) Answer {
	unseen := unknown("Whether its callers check the context afterwards cannot be seen.")
	if task.Mode != flow.Main {
		return unseen
	}
	type question struct{}
	return flow.Remember(f.Graph, question{}, func() Answer {
		return byCallers(f.Graph, unseen, func(call lifetime.Call) Answer {
			if call.ChecksAfter(f.Graph) {
				return no("Every caller checks a context afterwards.")
			}
			return yes("A caller does not check the context afterwards.").shownAt(call.Site(), "this caller takes its word")
		})
	})
}
