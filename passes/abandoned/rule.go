// Package abandoned finds where a caller gives up without telling the work to stop.
package abandoned

import (
	"embed"

	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/manual"
)

//go:embed page.md testdata
var files embed.FS

// Rule is the rule. Of two forms that find the same site, the earlier one reports it.
var Rule = &judge.Rule{
	Page:  manual.Page{Name: "abandoned", Summary: "a caller gives up without telling the work to stop", Files: files},
	Forms: []judge.Form{background, parent, service, carrier, unclosed, blindLoop, losers},
}
