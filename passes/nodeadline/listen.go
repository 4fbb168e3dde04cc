package nodeadline

import (
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/link"
)

// listen is a server that a function of net/http makes, which has no limits and no way to set any.
var listen = judge.Form{
	Name:     "listen",
	Harm:     judge.Leak,
	StartsAt: func(n *link.Node) bool { return n.Model.Has(models.Listens) && models.Owner(n.Name) == "" },
	Trace: func(t *judge.Trace) {
		t.Suspect("%s has no limit on reading a request's header, so a client that stalls holds a connection for ever", t.Site.Callee()).
			Step(t.Site.Place(), "this server cannot be given timeouts").
			Advise("serve with an http.Server that has a ReadHeaderTimeout").Needs(t.FacesPeers(t.Site, t.Site))
	},
}
