// Package earlycancel finds where a context is cancelled while it is still needed.
package earlycancel

import (
	"embed"

	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/manual"
)

//go:embed page.md testdata
var files embed.FS

// Rule is the rule. Of two forms that find the same site, the earlier one reports it.
var Rule = &judge.Rule{
	Page:  manual.Page{Name: "earlycancel", Summary: "a context is cancelled while it is still needed", Files: files},
	Forms: []judge.Form{result, unread, context, holder, kept, handOff, beforeWait, request, startup},
}
