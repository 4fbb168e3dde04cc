package source

import (
	"strings"
	"unicode"
)

// Acts reports whether a terminal or a web page may obey the character, and not show it.
func Acts(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Printable returns the user's text as one line that cannot act on a terminal.
func Printable(text string) string {
	return disarm(strings.ReplaceAll(strings.TrimPrefix(text, BOM), "\t", "    "), "")
}

// PrintableLines is [Printable] for text that is laid out with newlines and tabs.
func PrintableLines(text string) string { return disarm(text, "\n\t") }

func disarm(text, spared string) string {
	return strings.Map(func(r rune) rune {
		if Acts(r) && !strings.ContainsRune(spared, r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
