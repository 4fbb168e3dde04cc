package earlycancel

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// startup is a timeout for starting up that is handed to a component which is meant to outlive it.
var startup = judge.Form{
	Name: "startup",
	Harm: judge.WrongResult,
	StartsAt: func(n *link.Node) bool {
		return n.Op == outline.Call && n.Model.Effect == models.None && timeoutGiven(n) != nil
	},
	Trace: func(t *judge.Trace) {
		start, ctx := t.Site, timeoutGiven(t.Site)
		use := t.ServingUseBy(start)
		if use == nil {
			return
		}
		// A program that waits for the timeout means the component to run for just so long.
		if slices.ContainsFunc(ctx.Users, func(user *link.Node) bool { return user.IsCall(models.Done) }) {
			return
		}
		lasts := slices.IndexFunc(start.Later(), func(step *link.Node) bool { return servesOn(step, ctx) })
		if lasts < 0 {
			return
		}
		t.Suspect("%s starts a loop that runs until its context ends, and this context has a timeout, so the loop stops while the program goes on", start.Callee()).
			Step(ctx.Place(), "the timeout starts here").Step(start.Place(), "the component gets it").
			StepsAlong(use.Next).Step(use.Last().Place(), "and stops here when it passes").
			Step(start.Later()[lasts].Place(), "while the program is still running").
			Advise("give it the context that the timeout was made from")
	},
}

// timeoutGiven returns the context, with a timeout of the caller's own, that a call is given; or nil.
func timeoutGiven(call *link.Node) *link.Node {
	ctx := call.First(outline.Context)
	if ctx == call.Base || !ctx.IsCall(models.Derive) || !ctx.Model.Has(models.Timed) || ctx.Func != call.Func {
		return nil
	}
	return ctx
}

// servesOn reports whether a step lasts for the life of the program: it serves, or waits for a context that ctx does not end.
func servesOn(step, ctx *link.Node) bool {
	if step.Op != outline.Wait {
		return step.Model.Has(models.Listens)
	}
	isTimer := func(arm *link.Node) bool { return arm.IsCall(models.After, models.NewTimer) }
	return step.Watched() != ctx && !slices.ContainsFunc(step.Args, isTimer) && (step.Watched() != nil || step.Func.Role == outline.Start)
}
