// Package stucksend finds where a goroutine hangs on a channel that its caller has left.
package stucksend

import (
	"embed"

	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/manual"
)

//go:embed page.md testdata
var files embed.FS

// Rule is the rule. Of two forms that find the same site, the earlier one reports it.
var Rule = &judge.Rule{
	Page:  manual.Page{Name: "stucksend", Summary: "a goroutine hangs on a channel that its caller has left", Files: files},
	Forms: []judge.Form{result, input, reply, future, sharedReply, firstAnswer, feed, serviceEnd},
}
