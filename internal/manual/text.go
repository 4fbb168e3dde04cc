package manual

import "strings"

// Text returns the page as plain text for a terminal.
func (p Page) Text() string {
	body := p.body(
		strings.ToUpper,
		func(line string) string { return indent("  ", line) },
		func(code string) string { return indent("    ", strings.ReplaceAll(code, "\t", "    ")) },
	)
	return p.Name + ": " + p.Summary + "\n\n" + body
}

// indent puts margin before each line of text that is not blank.
func indent(margin, text string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) != "" {
			b.WriteString(margin)
		}
		b.WriteString(line)
	}
	return b.String()
}
