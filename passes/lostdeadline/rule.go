// Package lostdeadline finds where a caller's deadline does not reach the work that it waits for.
package lostdeadline

import (
	"embed"

	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/manual"
)

//go:embed page.md testdata
var files embed.FS

// Rule is the rule. Of two forms that find the same site, the earlier one reports it.
var Rule = &judge.Rule{
	Page:  manual.Page{Name: "lostdeadline", Summary: "a caller's deadline does not reach the work that it waits for", Files: files},
	Forms: []judge.Form{middleware, background, unpassed},
}
