package neverstarted

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// refused is a task or item that goes to a pool whose code is out of sight, and whose refusal leads to no cleanup.
var refused = judge.Form{
	Name: "refused",
	Harm: judge.Leak,
	Find: func(f *judge.Function) {
		for _, h := range handOffs(f) {
			if h.isCounted() && h.claim.Frame.Own && len(h.carriers) == 1 {
				h.reportOffer(h.carriers[0])
			}
		}
		for _, invocation := range lifetime.Filter(f.All(flow.Spawn), invokes) {
			for _, claim := range lifetime.Claims(f.Graph) {
				holding{f, claim}.reportInvocation(invocation)
			}
		}
	},
}

// reportOffer follows a task into a method whose one result can only say whether it has taken the task.
func (h handOff) reportOffer(task *flow.Task) {
	offer := task.Origin
	if offer.Task != h.claim.Task || !isOffered(task) {
		return
	}
	answer, refusal := offer.Results[0], flow.No
	if answer.Class == sketch.Error {
		refusal = flow.Yes
	}
	settles := func(p *flow.Path) bool { return h.handsOver(p.Node) || h.mayGiveBack(p.Node) }
	if leak := flow.From(offer).Granting(answer, refusal).Search(h.showsLeak, settles); leak != nil {
		h.suspect(offer.Pos(), "when "+h.Callee(offer.Pos())+" refuses the task,").
			Step(offer, "this can be refused").Step(h.cleanup(), "and only the task gives it back").
			Advise("give it back if this fails").Needs(h.Missed(h.claim, nil, leak)).Along(leak)
	}
}

// isOffered reports whether a function that gives nothing goes to a method of an interface that gives only an error or a bool.
func isOffered(task *flow.Task) bool {
	call := task.Origin
	switch {
	case task.Mode != flow.Escaped || !task.Seen() || len(task.Frame().Func.Results) > 0:
		return false
	case call.Op != flow.Call || !call.Frame.Own || call.Flags&sketch.Invoke == 0:
		return false
	case call.Model != (models.Model{}) || len(call.Results) != 1 || !slices.Contains(call.Args, task.Func):
		return false
	}
	return call.Results[0].Class == sketch.Error || call.Results[0].Class == sketch.Bool
}

// invokes reports whether n passes an item to a library's pool that has one function for all items.
func invokes(n *flow.Node) bool { return n.Op == flow.Spawn && n.Model.Has(models.Feeds) }

// reportInvocation follows a claim that the pool's function gives back for each item.
func (h holding) reportInvocation(invocation *flow.Node) {
	homes := h.claim.On.Homes()
	if !h.isCounted() || len(homes) == 0 || !h.claim.Precedes(invocation) {
		return
	}
	cleanup := lifetime.First(lifetime.EventsAndCallers(h.Graph, homes[0], h.claim.GivenBack), func(n *flow.Node) bool {
		return n.Task.Mode == flow.Escaped && n.Task.Origin.Model.Has(models.Feeds)
	})
	if cleanup == nil {
		return
	}
	settles := func(p *flow.Path) bool { return invokes(p.Node) || h.mayGiveBack(p.Node) }
	if leak := flow.From(invocation.Wait.Arms[1]).Search(h.leavesOrRepeats, settles); leak != nil {
		h.suspect(invocation.Site(), "when the pool refuses the item,").
			Step(invocation, "this can be refused").Step(cleanup, "and only the pool's function gives it back").
			Advise("give it back if this fails").Needs(h.Missed(h.claim, nil, leak)).Along(leak)
	}
}

func (h holding) leavesOrRepeats(p *flow.Path) bool {
	return p.Op == flow.Exit || p.Node == h.claim.Node
}
