// Package manual holds the page of each rule, for the terminal and for docs/rules.
package manual

import "slices"

// A Page describes one rule.
type Page struct {
	Name    string
	Summary string // one line, in lower case
}

// Rules returns the page of every rule, in the order of passes.Analyzers.
func Rules() []Page {
	return slices.Clone(pages)
}

// Lookup returns the page of the named rule.
func Lookup(name string) (Page, bool) {
	for _, p := range pages {
		if p.Name == name {
			return p, true
		}
	}
	return Page{}, false
}

// URL returns the address of the page on the web.
func (p Page) URL() string {
	return "https://github.com/cancellint/cancellint/blob/main/docs/rules/" + p.Name + ".md"
}
