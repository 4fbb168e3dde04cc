// Package hotretry finds where a call is retried endlessly, with no pause or no hope.
package hotretry

import (
	"embed"

	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/manual"
)

//go:embed page.md testdata
var files embed.FS

// Rule is the rule. Of two forms that find the same site, the earlier one reports it.
var Rule = &judge.Rule{
	Page:  manual.Page{Name: "hotretry", Summary: "a call is retried endlessly, with no pause or no hope", Files: files},
	Forms: []judge.Form{hopeless, noPause, mayWait, accept, recursive},
}
