// Package uninterruptible finds where a function has a context but blocks out of its reach.
package uninterruptible

import (
	"embed"

	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/manual"
)

//go:embed page.md testdata
var files embed.FS

// Rule is the rule. Of two forms that find the same site, the earlier one reports it.
var Rule = &judge.Rule{
	Page:  manual.Page{Name: "uninterruptible", Summary: "a function has a context but blocks out of its reach", Files: files},
	Forms: []judge.Form{endless, daemon, pause, pacing, call, read, command, tool, stream, routerDone, retry, cond, send, lock, helper},
}
