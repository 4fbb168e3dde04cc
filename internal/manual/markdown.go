package manual

// Markdown returns the page as it stands in docs/rules.
func (p Page) Markdown() string {
	return "# " + p.Name + "\n\n" + p.Summary + "\n"
}
