package timeouterr

import (
	"slices"

	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// afar is == against an error that is wrapped in another function, package or implementation of an interface.
var afar = judge.Form{
	Name:     "afar",
	Harm:     judge.WrongResult,
	StartsAt: func(n *link.Node) bool { return n.Op == outline.Test && !n.Base.Has(outline.Classified) },
	Trace: func(t *judge.Trace) {
		errs := t.Values(t.Site.Base)
		i := slices.IndexFunc(errs, func(err link.Atom) bool {
			// Within one function, the path tells better.
			return err.Kind == link.Failure && err.Wrapped && err.Node.Func != t.Site.Func
		})
		if i < 0 {
			return
		}
		t.Suspect("this error can arrive wrapped, so == does not recognise %s", t.Site.Name).
			Step(errs[i].Node.Place(), "%s wraps it", errs[i].Node.Callee()).Step(t.Site.Place(), "so this is false").
			Advise("use errors.Is").Needs(t.ArrivesWrapped(t.Site.Base))
	},
}
