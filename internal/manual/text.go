package manual

// Text returns the page as plain text for a terminal.
func (p Page) Text() string {
	return p.Name + ": " + p.Summary + "\n\n" + p.URL() + "\n"
}
