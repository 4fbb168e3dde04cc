// Package falsesuccess finds where work that was cut short is reported as a success.
package falsesuccess

import (
	"embed"

	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/manual"
)

//go:embed page.md testdata
var files embed.FS

// Rule is the rule. Of two forms that find the same site, the earlier one reports it.
var Rule = &judge.Rule{
	Page:  manual.Page{Name: "falsesuccess", Summary: "work that was cut short is reported as a success", Files: files},
	Forms: []judge.Form{wrongContext, staleError, empty, partial, closed, rows, skippedTask, skipAll, usualEnd},
}
