package manual

import (
	"io/fs"
	"strings"
)

// body returns the page's prose, with its examples in place. The three
// functions give the form of a heading, a line of prose and an example.
func (p Page) body(heading, prose, example func(string) string) string {
	var b strings.Builder
	for line := range strings.Lines(p.read("page.md")) {
		line = strings.TrimRight(line, "\r\n")
		if title, ok := strings.CutPrefix(line, "## "); ok {
			line = heading(title)
		} else if line == "{{wrong}}" || line == "{{right}}" {
			line = example(p.example(strings.Trim(line, "{}")))
		} else {
			line = prose(line)
		}
		b.WriteString(line + "\n")
	}
	return b.String()
}

// example returns the wrong or the right program from its first comment on,
// which leaves out the package clause and the imports.
func (p Page) example(kind string) string {
	_, code, _ := strings.Cut(p.read("testdata/"+kind+"/example.go"), "\n//")
	return "//" + strings.TrimRight(code, "\r\n")
}

// read returns one of the page's files, which are embedded and so cannot be missing.
func (p Page) read(name string) string {
	data, err := fs.ReadFile(p.Files, name)
	if err != nil {
		panic(err)
	}
	return string(data)
}
