// Package ignoreddone finds where code sees that its context has ended and carries on.
package ignoreddone

import (
	"embed"

	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/manual"
)

//go:embed page.md testdata
var files embed.FS

// Rule is the rule. Of two forms that find the same site, the earlier one reports it.
var Rule = &judge.Rule{
	Page: manual.Page{Name: "ignoreddone", Summary: "code sees that its context has ended and carries on", Files: files},
	Forms: []judge.Form{
		doneCall, deferDone, errCall, noReturn, helper, permit,
		spin, stopChannel, calleeStop, restart, flagOnly, pause, unready, grace, fallsThrough, strayBreak, loneBreak, noReply,
	},
}
