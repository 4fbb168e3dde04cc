// Package sharedcancel finds where work shared by many callers depends on the context of one.
package sharedcancel

import (
	"embed"

	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/manual"
)

//go:embed page.md testdata
var files embed.FS

// Rule is the rule. Of two forms that find the same site, the earlier one reports it.
var Rule = &judge.Rule{
	Page:  manual.Page{Name: "sharedcancel", Summary: "work shared by many callers depends on the context of one", Files: files},
	Forms: []judge.Form{flight, once, goroutine, client, inFlight, leader, lazyLoad, cachedError, workers, pool, briefOnce},
}
