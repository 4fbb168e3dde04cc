// Package latewait finds where a timeout is followed by a wait that has no limit.
package latewait

import (
	"embed"

	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/manual"
)

//go:embed page.md testdata
var files embed.FS

// Rule is the rule. Of two forms that find the same site, the earlier one reports it.
var Rule = &judge.Rule{
	Page: manual.Page{Name: "latewait", Summary: "a timeout is followed by a wait that has no limit", Files: files},
	Forms: []judge.Form{
		spentTimer, callbackTimer, sharedTimer,
		pipes, peer, deaf, blockedSender, silentExit, failedStop, untold,
		unanswered, shell, heldLock, graceful, uncovered, actor, unbounded,
	},
}
