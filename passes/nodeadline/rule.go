// Package nodeadline finds where nothing at all limits a call to or from another machine.
package nodeadline

import (
	"embed"

	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/manual"
)

//go:embed page.md testdata
var files embed.FS

// Rule is the rule. Of two forms that find the same site, the earlier one reports it.
var Rule = &judge.Rule{
	Page:  manual.Page{Name: "nodeadline", Summary: "nothing at all limits a call to or from another machine", Files: files},
	Forms: []judge.Form{call, server, listen},
}
