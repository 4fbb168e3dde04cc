package judge

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link"
)

// UnlessMeant asks: does the code say that what happens at these events is meant?
// A form names the events at which an author would say so.
func (c *Candidate) UnlessMeant(events ...*flow.Node) *Candidate {
	for _, n := range events {
		for _, sign := range signsOfIntent {
			if why := sign(c.in, n); why != "" {
				c.intents = append(c.intents, yes("%s", why))
			}
		}
	}
	return c
}

// UnlessTracked asks: is a goroutine counted by an object that outlives the call, which shows that it is meant to run on?
func (c *Candidate) UnlessTracked(work *flow.Task) *Candidate {
	isOwnersCount := func(n *flow.Node) bool { return n.Op == flow.Subtract && !n.Obj.Local() && len(n.Obj.Homes()) > 0 }
	if lifetime.Any(work.Nodes, isOwnersCount) {
		c.intents = append(c.intents, yes("Its owner counts the work in order to wait for it later, so it is meant to run on."))
	}
	return c
}

// Each sign returns the sentence that says how the code shows its intent at an event, or "".
var signsOfIntent = []func(*Function, *flow.Node) string{
	(*Function).silencesVet,
	(*Function).dismissesCancel,
	(*Function).sparesSuccess,
	(*Function).detaches,
	(*Function).onlyLogsWithContext,
	(*Function).optsOutOfLimit,
	(*Function).heedsOtherContext,
	(*Function).expectsCancellation,
}

const silencedForVet = "A comment tells go vet that this is meant."

func (f *Function) silencesVet(n *flow.Node) string {
	if n.Op == flow.Derive && f.Source.SilencesVet(n.Site()) {
		return silencedForVet
	}
	return ""
}

func (c *Candidate) isSilencedForVet() bool {
	return slices.ContainsFunc(c.intents, func(intent Answer) bool { return intent.why == silencedForVet })
}

func (f *Function) detaches(n *flow.Node) string {
	if slices.ContainsFunc(lifetime.Uses(n), lifetime.Detached) {
		return "The context was cut loose on purpose."
	}
	return ""
}

func (f *Function) expectsCancellation(call *flow.Node) string {
	failure := lifetime.Failure(call)
	if failure == nil || call.Deferred == nil {
		return ""
	}
	for _, test := range f.All(flow.Test) {
		if lifetime.TestsCanceled(test) && test.Obj.MayBe(failure) {
			return "The code tests this call's error for context.Canceled, so its author knows."
		}
	}
	return ""
}

// UnlessMeant asks: does the code say that these calls are meant to outlast their caller's context?
func (t *Trace) UnlessMeant(calls ...*link.Node) *Trace {
	for _, call := range calls {
		if models.TidiesUp(call.Name) || models.TidiesUp(call.Func.Name) {
			t.intents = append(t.intents, yes("It is part of stopping or cleaning up, which must outlast the context."))
			break
		}
	}
	return t
}
