// Package expiredctx finds where work is started on a context that has already ended.
package expiredctx

import (
	"embed"

	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/manual"
)

//go:embed page.md testdata
var files embed.FS

// Rule is the rule. Of two forms that find the same site, the earlier one reports it.
var Rule = &judge.Rule{
	Page:  manual.Page{Name: "expiredctx", Summary: "work is started on a context that has already ended", Files: files},
	Forms: []judge.Form{testCleanup, afterDone, afterCancel, afterWait, chained, reused, lastResult, closing, afterSelect, headStart, compensation, unlock},
}
