// Package freshbudget finds where a time limit starts again when it should run on.
package freshbudget

import (
	"embed"

	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/manual"
)

//go:embed page.md testdata
var files embed.FS

// Rule is the rule. Of two forms that find the same site, the earlier one reports it.
var Rule = &judge.Rule{
	Page:  manual.Page{Name: "freshbudget", Summary: "a time limit starts again when it should run on", Files: files},
	Forms: []judge.Form{ticked, skipped, queued, stage, aside},
}
