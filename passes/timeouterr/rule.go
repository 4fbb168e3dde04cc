// Package timeouterr finds where a test for a timeout cannot match the error it is given.
package timeouterr

import (
	"embed"

	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/manual"
)

//go:embed page.md testdata
var files embed.FS

// Rule is the rule. Of two forms that find the same site, the earlier one reports it.
var Rule = &judge.Rule{
	Page:  manual.Page{Name: "timeouterr", Summary: "a test for a timeout cannot match the error it is given", Files: files},
	Forms: []judge.Form{wrapped, lost, afar},
}
