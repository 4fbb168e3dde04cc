// Package uncancelled finds where a context is created and, on some path, never cancelled.
package uncancelled

import (
	"embed"

	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/manual"
)

//go:embed page.md testdata
var files embed.FS

// Rule is the rule. Of two forms that find the same site, the earlier one reports it.
var Rule = &judge.Rule{
	Page: manual.Page{Name: "uncancelled", Summary: "a context is created and, on some path, never cancelled", Files: files},
	Forms: []judge.Form{
		discarded, replaced, nextpass, piledup, skipped, unclosed, goroutine,
		overwritten, reregistered, nevercalled, lastone, deleted, unlisted, abortonly, rewrapped,
		lostcancel,
	},
}
