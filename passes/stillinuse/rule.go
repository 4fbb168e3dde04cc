// Package stillinuse finds where a caller gives up and touches what the work still writes.
package stillinuse

import (
	"embed"

	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/manual"
)

//go:embed page.md testdata
var files embed.FS

// Rule is the rule. Of two forms that find the same site, the earlier one reports it.
var Rule = &judge.Rule{
	Page:  manual.Page{Name: "stillinuse", Summary: "a caller gives up and touches what the work still writes", Files: files},
	Forms: []judge.Form{afterGrace, closed, variable, pooled, response, buffer, lent, nextCall, sharedMap, field, result},
}
