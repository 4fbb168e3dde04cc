package lostdeadline

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// middleware replaces the request's context with an unrelated one, before it passes the request on.
var middleware = judge.Form{
	Name:     "middleware",
	Harm:     judge.Hang,
	StartsAt: func(n *link.Node) bool { return isBackground(n) && n.Func.Role == outline.Handler },
	Trace: func(t *judge.Trace) {
		use, hold := cutAt(t)
		if use == nil || !passesRequestOn(use.At) {
			return
		}
		t.Suspect("the request's context is replaced with one made from %s, so the handlers behind this lose its deadline and cancellation", t.Site.Callee())
		describe(t, use, hold).Advise("derive the new context from the request's own")
	},
}

func passesRequestOn(call *link.Node) bool {
	isHandler := func(f *link.Func) bool { return f.Role == outline.Handler }
	return models.Member(call.Name) == models.Member(models.Serve) || slices.ContainsFunc(call.Targets, isHandler)
}
