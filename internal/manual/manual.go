// Package manual renders the page of a rule, for the terminal and for docs/rules.
package manual

import "io/fs"

// A Page describes one rule.
type Page struct {
	Name    string
	Summary string // one line, in lower case

	// Files holds page.md, and the examples that it shows: testdata/wrong/example.go and
	// testdata/right/example.go. They are under testdata so that linters pass over the wrong one.
	Files fs.FS
}

// URL returns the address of the page on the web.
func (p Page) URL() string {
	return "https://github.com/cancellint/cancellint/blob/main/docs/rules/" + p.Name + ".md"
}
