package main

import (
	"fmt"
	"strings"
)

// changes says what came, went or changed level, and ends with the totals.
func (c *comparison) changes(verbose bool) string {
	var every, went, changed, came []string
	for _, p := range c.pairs {
		every = append(every, p.describe())
		switch now := p.levelNow(); now {
		case p.level:
		case gone:
			went = append(went, fmt.Sprintf("%s (%s): was %s", p.row, p.label, p.level))
		default:
			changed = append(changed, fmt.Sprintf("%s (%s): %s -> %s", p.row, p.label, p.level, now))
		}
	}
	unlisted := 0
	for _, f := range c.came {
		if verbose || shown(f.Level) {
			came = append(came, fmt.Sprintf("%s: %s", f, f.describe(verbose && shown(f.Level))))
		} else {
			unlisted++
		}
	}

	var b strings.Builder
	if verbose {
		section(&b, "rows", every)
	}
	section(&b, "came", came)
	section(&b, "went", went)
	section(&b, "changed level", changed)
	section(&b, "not run", c.notRun)
	if unlisted > 0 {
		fmt.Fprintf(&b, "notes in no row, which -v lists: %d\n", unlisted)
	}
	for _, label := range labels {
		b.WriteString(c.total(label))
	}
	return b.String()
}

func section(b *strings.Builder, title string, entries []string) {
	if len(entries) > 0 {
		fmt.Fprintf(b, "%s (%d):\n  %s\n\n", title, len(entries), strings.Join(entries, "\n  "))
	}
}

func (c *comparison) total(label string) string {
	rows, at := 0, map[string]int{}
	for _, p := range c.pairs {
		if p.label == label {
			rows++
			at[p.levelNow()]++
		}
	}
	return fmt.Sprintf("%s: %d of %d shown by default (error %d, warning %d, note %d, gone %d)\n",
		label, at["error"]+at["warning"], rows, at["error"], at["warning"], at["note"], at[gone])
}

func (p pair) describe() string {
	head := fmt.Sprintf("%s (%s)", p.row, p.label)
	if p.label != "true" {
		head = fmt.Sprintf("%s (%s: %s)", p.row, p.label, p.cause)
	}
	if p.finding == nil {
		return head + "\n    " + gone
	}
	if p.finding.place != p.place {
		head += fmt.Sprintf(", moved to line %d", p.finding.Line)
	}
	return head + "\n    " + p.finding.describe(true)
}

func (f *finding) describe(withReasons bool) string {
	text := f.Level
	if f.Form != "" {
		text += ", " + f.Form
	}
	text += ": " + f.Message
	if withReasons {
		for _, reason := range f.Because {
			text += "\n      " + reason
		}
	}
	return text
}
