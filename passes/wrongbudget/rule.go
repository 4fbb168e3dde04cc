// Package wrongbudget finds where a time limit can never apply, or always does.
package wrongbudget

import (
	"embed"

	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/manual"
)

//go:embed page.md testdata
var files embed.FS

// Rule is the rule. Of two forms that find the same site, the earlier one reports it.
var Rule = &judge.Rule{
	Page:  manual.Page{Name: "wrongbudget", Summary: "a time limit can never apply, or always does", Files: files},
	Forms: []judge.Form{unit, fallback, rescaled, outer, client, pause},
}
