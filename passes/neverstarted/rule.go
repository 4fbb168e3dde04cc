// Package neverstarted finds where cleanup is left to a task that may never run.
package neverstarted

import (
	"embed"

	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/manual"
)

//go:embed page.md testdata
var files embed.FS

// Rule is the rule. Of two forms that find the same site, the earlier one reports it.
var Rule = &judge.Rule{
	Page: manual.Page{Name: "neverstarted", Summary: "cleanup is left to a task that may never run", Files: files},
	Forms: []judge.Form{
		skipped, earlyExit, stopped, dropped, refused,
		vainWait, stranded, passedOver, noAnswer, failedStart, noStart, optional,
	},
}
