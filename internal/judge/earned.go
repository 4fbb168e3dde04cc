package judge

import (
	"cmp"

	"github.com/cancellint/cancellint/internal/finding/report"
)

// earned holds the highest level of each form that its record in docs/ledger.tsv has moved.
// A form starts as a warning.
var earned = map[string]report.Level{
	"earlycancel/result":      report.Error,
	"expiredctx/afterwait":    report.Error,
	"expiredctx/compensation": report.Error,
	"falsesuccess/rows":       report.Error,
	"hotretry/accept":         report.Error,
	"ignoreddone/noreturn":    report.Error,
	"latewait/callbacktimer":  report.Error,
	"latewait/shell":          report.Error,
	"latewait/spenttimer":     report.Error,
	"lostdeadline/background": report.Error,
	"nodeadline/call":         report.Error,
	"sharedcancel/flight":     report.Error,
	"stillinuse/buffer":       report.Error,
	"stucksend/reply":         report.Error,
	"stucksend/result":        report.Error,
	"uninterruptible/call":    report.Error,
	"uninterruptible/helper":  report.Error,
	"uninterruptible/read":    report.Error,
	"wrongbudget/unit":        report.Error,

	"uncancelled/lastone":    report.Note,
	"uncancelled/unclosed":   report.Note,
	"expiredctx/closing":     report.Note,
	"falsesuccess/usualend":  report.Note,
	"freshbudget/aside":      report.Note,
	"hotretry/maywait":       report.Note,
	"ignoreddone/calleestop": report.Note,
	"ignoreddone/grace":      report.Note,
	"latewait/unbounded":     report.Note,
	"stucksend/serviceend":   report.Note,
	"neverstarted/optional":  report.Note,
	"sharedcancel/briefonce": report.Note,
	"uninterruptible/daemon": report.Note,
	"uninterruptible/pacing": report.Note,
	"uninterruptible/tool":   report.Note,
}

// Earned returns the highest level that a finding of the form, named as rule/form, can have.
func Earned(form string) report.Level { return cmp.Or(earned[form], report.Warning) }
