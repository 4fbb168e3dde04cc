// Package earlyrelease finds where a permit is given back before its work has stopped.
package earlyrelease

import (
	"embed"

	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/manual"
)

//go:embed page.md testdata
var files embed.FS

// Rule is the rule. Of two forms that find the same site, the earlier one reports it.
var Rule = &judge.Rule{
	Page:  manual.Page{Name: "earlyrelease", Summary: "a permit is given back before its work has stopped", Files: files},
	Forms: []judge.Form{handler, waiter, launch, callback, unjoined, future, stream, overflow},
}
