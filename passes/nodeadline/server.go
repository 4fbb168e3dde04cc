package nodeadline

import (
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// server is an http.Server with no limit on reading a request's header.
var server = judge.Form{
	Name:     "server",
	Harm:     judge.Leak,
	StartsAt: func(n *link.Node) bool { return n.Op == outline.Object && n.Name == models.HTTPServer },
	Trace: func(t *judge.Trace) {
		if t.MaySet(t.Site, models.ReadHeaderTimeout) || t.MaySet(t.Site, models.ReadTimeout) {
			return
		}
		serve := t.Listener(t.Site)
		if serve == nil {
			return // whoever gets the server may set its limits
		}
		t.Suspect("this server has no limit on reading a request's header, so a client that stalls holds a connection for ever").
			Step(t.Site.Place(), "it has neither ReadHeaderTimeout nor ReadTimeout").Step(serve.Place(), "and takes connections here").
			Advise("set ReadHeaderTimeout").Needs(t.FacesPeers(t.Site, serve))
	},
}
